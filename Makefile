PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Stamps: each is made once, and again when what it depends on changes.
PLAYER := $(VENV)/.player
DEVELOPER := $(VENV)/.developer
PAGE_CHECKS := tools/web/node_modules/.made
NEWER := .venv-3.13
STUDIO := .venv-studio
NATURAL := .venv-natural
ENCLOSURE := .venv-enclosure
IN_PARALLEL := --numprocesses auto --dist worksteal
PYTEST := $(BIN)/pytest $(IN_PARALLEL)
# Installs the Debian or Ubuntu packages that are missing; elsewhere it names them.
NEED := tools/need
PRETEND_PI_PACKAGES := qemu-system-x86 mmdebstrap debian-archive-keyring dosfstools mtools e2fsprogs cpio kmod gcc-12 make xz-utils apt-utils

.PHONY: help party sim card test lint test-pi test-install test-natural test-arm test-wheels test-windows bench voice gallery pages pictures wiring translations store-fixture lock
.PHONY: test-rules test-all test-full test-3.13 ci-needs enclosure enclosure-pictures test-enclosure

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z0-9.-]+:.*## / {printf "make %-19s %s\n", $$1, $$2}' Makefile

party: $(PLAYER) ## Play with this computer as the TV, and phones as the buzzers
	$(BIN)/pibuzz party $(ARGS)

sim: $(PLAYER) ## Play on this computer (ARGS="--port 0" passes options)
	$(BIN)/pibuzz sim $(ARGS)

card: $(PLAYER) ## Prepare an SD card, so that a Pi installs the box by itself
	$(BIN)/pibuzz card $(ARGS)

test: $(DEVELOPER) $(PAGE_CHECKS) ## Run the tests, but for the exhaustive ones
	@tools/need-browser $(BIN)/python
	$(PYTEST) $(ARGS)

test-rules: $(DEVELOPER) ## Test only the rules and the scenarios, with no browser
	$(PYTEST) tests/core tests/test_scenarios.py $(ARGS)

# One at a time, since some need an idle machine. A failure does not hide the rest of so long a run.
test-all: ## Run every check, as root
	$(MAKE) --jobs 1 --keep-going lint test-full test-3.13 test-install test-natural test-enclosure test-arm test-wheels test-windows test-pi

test-full: $(DEVELOPER) $(PAGE_CHECKS) ## Run the tests with the exhaustive ones: every size and language, and Firefox
	@tools/need-browser $(BIN)/python firefox-esr
	$(PYTEST) -m '' $(ARGS)

# The tests in a browser are about the pages, which are the same on any Python.
test-3.13: ## Run the tests that need no browser on Python 3.13
	python=$$(tools/python-3.13) && $(MAKE) VENV=$(NEWER) PYTHON="$$python" $(NEWER)/.developer
	$(NEWER)/bin/pytest $(IN_PARALLEL) -m '' --ignore tests/web/test_layout.py --ignore-glob 'tests/web/*_page.py' $(ARGS)

lint: $(DEVELOPER) $(PAGE_CHECKS) ## ruff, mypy, the checks of imports and links, shellcheck, ESLint and Stylelint
	@$(NEED) shellcheck
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tools.check_links $$(git ls-files --cached --others --exclude-standard '*.md' 'docs/*.html')
	grep -rlE --exclude-dir node_modules '^#!/bin/(ba)?sh' .ci systemd tests tools | xargs shellcheck --external-sources
	tools/web/node_modules/.bin/eslint --max-warnings 0 --config tools/web/eslint.config.js pibuzz tests tools
	tools/web/node_modules/.bin/stylelint --config tools/web/stylelint.config.js 'pibuzz/**/*.css'

test-pi: $(DEVELOPER) ## Run every stage of the pretend Pi, as root (STAGE=quick runs only CI's)
	@$(NEED) $(PRETEND_PI_PACKAGES)
	tests/pretend_pi/run $(abspath $(BIN))/python $(STAGE)

test-install: $(DEVELOPER) ## Install from a wheel and from a git URL, and play
	tools/check-install $(abspath $(BIN))/python

# Not in CI, since it follows whatever has been published that day.
test-wheels: $(DEVELOPER) ## Check that Windows and both kinds of Mac need no compiler
	$(BIN)/python -m tests.laptops.wheels

test-windows: $(DEVELOPER) ## Play a party and prepare a card on Windows' own Python, under Wine (needs micromamba)
	@$(NEED) wine wine64
	$(BIN)/pytest tests/laptops/test_windows.py $(ARGS)

# All that CI's checks would install, so that they can then run side by side.
ci-needs: $(DEVELOPER) $(PAGE_CHECKS)
	@$(NEED) shellcheck $(PRETEND_PI_PACKAGES)
	@tools/need-browser $(BIN)/python

test-natural: ## Install the natural voice, and have it speak
	@$(NEED) python3-venv espeak-ng $(if $(shell command -v npm),,npm)
	$(PYTHON) -m venv $(NATURAL)
	$(NATURAL)/bin/pip install --quiet --editable '.[natural]' pytest hypothesis httpx
	$(NATURAL)/bin/pytest tests/devices/test_natural.py

test-arm: $(DEVELOPER) ## Play, draw, save and speak on Debian's ARM builds, under qemu, as root
	@$(NEED) mmdebstrap qemu-user-static debian-archive-keyring
	$(BIN)/python -m tests.arm

ifeq ($(ARGS),voice)
bench: $(STUDIO)/.made
	$(STUDIO)/bin/python -m tests.bench voice
else
bench: $(DEVELOPER) ## Measure against the targets (ARGS=voice: have a machine listen)
	@$(NEED) pulseaudio pulseaudio-utils alsa-utils libasound2-plugins mmdebstrap qemu-user-static debian-archive-keyring
	$(BIN)/python -m tests.bench $(ARGS)
endif

voice: $(STUDIO)/.made ## Record what the voice pack lacks, and drop what it no longer needs
	$(STUDIO)/bin/python -m tools.voice $(ARGS)

gallery: $(PLAYER) ## Draw every screen into build/gallery
	$(BIN)/pibuzz gallery build/gallery

pages: $(DEVELOPER) ## Draw every phase on the TV and the phone into build/pages, and check their words
	@tools/need-browser $(BIN)/python
	$(BIN)/python -m tests.pages build/pages $(ARGS)

pictures: $(DEVELOPER) ## Retake the manual's pictures and animations, and print its host's cards
	@tools/need-browser $(BIN)/python
	$(BIN)/python -m tests.pictures $(ARGS)

wiring: $(DEVELOPER) ## Redraw wiring/ from the default pins
	@$(NEED) graphviz
	$(BIN)/pibuzz wiring --config wiring/minimal.toml > wiring/minimal-pins.md
	$(BIN)/pibuzz wiring --config wiring/minimal.toml --wireviz > wiring/minimal.yml
	$(BIN)/pibuzz wiring --config /dev/null > wiring/full-pins.md
	$(BIN)/pibuzz wiring --config /dev/null --wireviz --long-cables > wiring/full.yml
	$(BIN)/wireviz --format s wiring/minimal.yml wiring/full.yml
	$(BIN)/python -m tools.drawings wiring

enclosure: $(ENCLOSURE)/.made ## Check and build the printed parts and the drilling template (ARGS="pi=zero")
	$(ENCLOSURE)/bin/python -m tools.enclosure $(ARGS)

enclosure-pictures: $(ENCLOSURE)/.made ## Remake the pictures, the template and the STL files in enclosure/
	@$(NEED) xvfb xauth libgl1-mesa-dri
	$(ENCLOSURE)/bin/python -m tools.enclosure --pictures

test-enclosure: $(ENCLOSURE)/.made ## Test the enclosure, its checks and its template
	$(ENCLOSURE)/bin/pytest --confcutdir tests/enclosure tests/enclosure $(ARGS)

translations: $(DEVELOPER) ## Add the source's new texts to each catalogue, and compile it
	mkdir -p build
	$(BIN)/pybabel -q extract --no-default-keywords --no-location --output build/pibuzz.pot \
		-k tr -k trn:1,2 -k Counted:1,2 -k say -k phrase -k Text -k Refused pibuzz
	$(BIN)/python -m tools.merge_catalogues build/pibuzz.pot

lock: $(DEVELOPER) ## Lock the newest libraries for the Pi; the tests then run on those
	$(BIN)/python -m tools.lock

store-fixture: $(DEVELOPER) ## Play an evening, and keep its store as this format's fixture
	$(BIN)/python -m tests.store.make_fixture

$(PLAYER): pyproject.toml
	@$(NEED) python3-venv espeak-ng
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	@touch $@

# The tests run on the versions that a Pi gets.
$(DEVELOPER): $(PLAYER) systemd/wheels.lock
	sed -En 's/^box [^ ]+ 3\.11[^ ]* ([^-]+)-([^-]+)-.*/\1==\2/p' systemd/wheels.lock > $(VENV)/locked.txt
	$(BIN)/pip install --quiet --constraint $(VENV)/locked.txt --editable '.[dev]'
	@touch $@

$(PAGE_CHECKS): tools/web/package-lock.json
	@$(NEED) $(if $(shell command -v npm),,npm)
	cd tools/web && npm ci --silent --ignore-scripts
	@touch $@

# Apart from the rest: miniaudio loads numpy wherever it finds it, which would spoil the memory figures.
$(STUDIO)/.made: pyproject.toml
	@$(NEED) python3-venv espeak-ng
	$(PYTHON) -m venv $(STUDIO)
	$(STUDIO)/bin/pip install --quiet --editable '.[dev,studio]'
	@touch $@

# Apart for the same reason.
$(ENCLOSURE)/.made: pyproject.toml
	@$(NEED) python3-venv openscad fonts-liberation
	$(PYTHON) -m venv $(ENCLOSURE)
	$(ENCLOSURE)/bin/pip install --quiet --no-compile --editable '.[enclosure]'
	@touch $@
