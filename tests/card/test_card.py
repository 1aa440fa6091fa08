import hashlib
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from pibuzz.card import partition, plan, program
from pibuzz.cli import main
from tests.fakes import imager

SYSTEMD = Path(__file__).parents[2] / "systemd"
SCRIPT = "/boot/firmware/pibuzz-setup/first-boot.sh"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def answer(typed, *arguments):
    return CliRunner().invoke(main, ["card", *map(str, arguments)], typed, catch_exceptions=False)


def refusal(folder, *arguments):
    before = contents(folder)
    result = answer("", folder, "--yes", *arguments)
    assert (result.exit_code, contents(folder)) == (2, before)
    return result.stderr


@pytest.mark.parametrize(
    ("kind", "hook"),
    [
        ("bookworm", "firstrun.sh"),
        ("trixie", "vendor-data"),
        ("uncustomised", "cmdline.txt"),
        ("used bookworm", "cmdline.txt"),
        ("used trixie", "cmdline.txt"),
    ],
)
def test_it_changes_what_it_showed_and_no_more(card, kind, hook):
    before = contents(folder := card(kind))
    result = answer("fr\ny\n", folder)
    after = contents(folder)
    changed = {
        re.sub("(?<=setup/).*", "", name) for name in after if after[name] != before.get(name)
    }
    assert changed == {"pibuzz-setup/", "pibuzz/pibuzz.toml", "config.txt", "cmdline.txt", hook}
    assert changed == set(re.findall(r"(?m)^  (\S+) ", result.stdout))
    assert SCRIPT.encode() in after[hook]
    assert after["pibuzz/pibuzz.toml"] == b'language = "fr"\n'
    assert after["config.txt"].startswith(before["config.txt"])
    assert ("has been used" in result.stdout) == kind.startswith("used")
    assert ("network cable" in result.stdout) == (kind == "uncustomised")
    assert "a secret" not in result.stdout


@pytest.mark.parametrize("kind", imager.KINDS)
def test_a_second_run_changes_nothing(card, kind):
    answer("fr\ny\n", folder := card(kind))
    first = contents(folder)
    assert "ready already" in answer("\n", folder).stdout
    assert contents(folder) == first


@pytest.mark.parametrize("typed", ["fr\nn\n", "fr\n", ""])
def test_nothing_is_written_without_a_yes(card, typed):
    before = contents(folder := card())
    assert (answer(typed, folder).exit_code, contents(folder)) == (1, before)


@pytest.mark.parametrize("kind", imager.KINDS)
def test_a_card_pulled_out_halfway_starts_nothing_and_is_finished_by_another_run(card, kind):
    changes = plan.plan(whole := card(kind, "whole"), "fr")
    plan.apply(changes)
    for done in range(len(changes)):
        plan.apply(plan.plan(folder := card(kind, f"cut {done}"), "fr")[:done])
        outside = (data for name, data in contents(folder).items() if "setup" not in name)
        assert not any(SCRIPT.encode() in data for data in outside)
        plan.apply(plan.plan(folder, "fr"))
        assert contents(folder) == contents(whole)


def test_the_checksums_vouch_for_every_file_and_an_older_wheel_goes(card):
    (setup := card() / "pibuzz-setup").mkdir()
    (setup / "pibuzz-0.9-py3-none-any.whl").write_text("old")
    answer("", setup.parent, "--yes")
    files = contents(setup)
    listed = dict(line.split("  ")[::-1] for line in files.pop("SHA256SUMS").decode().splitlines())
    assert listed == {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    assert len([name for name in files if re.fullmatch("pibuzz-.*whl", name)]) == 1


def test_imagers_script_is_whole_and_calls_the_step_before_the_part_that_bookworm_cuts(card):
    answer("", folder := card(), "--yes")
    shebang, call, rest = (folder / "firstrun.sh").read_text().split("\n", 2)
    assert f"{shebang}\n{rest}" == imager.FIRSTRUN
    assert call.endswith(f"sh {SCRIPT}")


@pytest.mark.skipif(not shutil.which("sed"), reason="needs sed")
@pytest.mark.parametrize("added", ["", " quiet splash"])
def test_the_first_boot_step_takes_out_exactly_the_arguments_that_were_put_in(card, added):
    answer("", folder := card("used bookworm"), "--yes")
    expression = re.search(r"sed -E '(.*)'", (SYSTEMD / "first-boot.sh").read_text())[1]
    line = (folder / "cmdline.txt").read_text().strip() + added
    left = subprocess.run(["sed", "-E", expression], input=line, text=True, capture_output=True)
    assert (
        re.sub(r"(fbcon|video)=\S+ ", "", left.stdout.strip()) == imager.USED_COMMAND_LINE + added
    )


@pytest.mark.parametrize("saved", [b"%b", b"%b\r\n", b"\xef\xbb\xbf%b \r\n\r\n"])
def test_a_command_line_as_editors_save_it_gives_the_same_one_line(card, saved):
    answer("", clean := card("used bookworm", "clean"), "--yes")
    path = card("used bookworm") / "cmdline.txt"
    path.write_bytes(saved % imager.USED_COMMAND_LINE.encode())
    answer("", path.parent, "--yes")
    assert path.read_bytes() == (clean / "cmdline.txt").read_bytes()


@pytest.mark.parametrize(
    ("name", "text"),
    [("vendor-data", "#cloud-config\n"), ("user-data", "vendor_data: {enabled: false}\n")],
)
def test_the_command_line_is_used_when_vendor_data_is_not_free(card, name, text):
    (path := card("trixie") / name).write_text(text)
    answer("", path.parent, "--yes")
    assert path.read_text() == text
    assert SCRIPT in (path.parent / "cmdline.txt").read_text()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("issue.txt", None, "not the boot partition"),
        ("issue.txt", b"Ubuntu 24.04", "not the boot partition"),
        ("config.txt", None, "not the boot partition"),
        ("initramfs8", None, "too old"),
        ("cmdline.txt", b"root=/dev/mmcblk0p2\nquiet", "one line"),
        ("cmdline.txt", b"", "one line"),
        ("cmdline.txt", "rootwait".encode("utf-16"), "UTF-16"),
        ("cmdline.txt", b"overlayroot=tmpfs rootwait", "overlay"),
        ("cmdline.txt", b"rootwait systemd.run=/boot/mine.sh", "systemd.run=/boot/mine.sh is in"),
        ("cmdline.txt", b"systemd.run=/boot/firstrun.sh", "Imager's script is missing"),
        ("cmdline.txt", bytes(120), "cannot boot"),
        ("cmdline.txt", b"console=tty1 rootwait", "cannot boot"),
        ("config.txt", b"", "cannot boot"),
        ("config.txt", b"#" * 100_001, "too large"),
        ("pibuzz.toml", b"volum = 3", "volum"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_card_that_is_not_understood_is_left_as_it_is(card, name, content, cause):
    (path := card("used bookworm") / name).unlink(missing_ok=True)
    if content is not None:
        path.write_bytes(content)
    assert cause in refusal(path.parent)


@pytest.mark.parametrize(
    "left", [b"# pibuzz begin\n", b"# pibuzz begin\r\n[all]\r\n# pibuzz end\r\n"]
)
def test_a_block_that_has_lost_its_lines_is_mended(card, left):
    (path := (folder := card()) / "config.txt").write_bytes(b"a=1\n" + left + b"b=2\n")
    plan.apply(plan.plan(folder, "en"))
    assert path.read_bytes() == b"a=1\nb=2\n" + program.scripts()["config-block.txt"]


def test_a_new_card_must_have_the_deck_that_its_settings_name(card):
    ((folder := card()) / "pibuzz").mkdir()
    (folder / "pibuzz/pibuzz.toml").write_text("themes.deck = 'xmas'")
    assert 'there is no deck "xmas"' in refusal(folder)
    (folder / "pibuzz/Xmas.txt").write_text("Gifts")
    assert plan.plan(folder, "en")


def test_a_full_card_is_left_as_it_is(card, monkeypatch):
    usage = shutil.disk_usage(folder := card())._replace(free=500_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert "too full: 2 MB must be free" in refusal(folder)


def test_a_folder_that_is_not_there_is_said_to_be_so(tmp_path):
    assert "no such folder" in refusal(tmp_path / "bootfs")


@pytest.mark.parametrize(
    ("error", "told"),
    [
        (OSError(30, "Read-only file system"), "Read-only file system: check the card's lock"),
        (OSError(28, "No space left on device"), "the card is full"),
        (KeyboardInterrupt(), "not ready: run this again"),
    ],
)
def test_a_write_that_does_not_end_says_what_to_do(card, monkeypatch, error, told):
    def fail(*_):
        raise error

    monkeypatch.setattr(plan, "write_whole", fail)
    result = answer("", card(), "--yes")
    assert result.exit_code and told in result.stderr


@pytest.mark.parametrize(
    ("kind", "name", "added", "warning"),
    [
        ("trixie", "user-data", "rpi:\n  interfaces:\n    spi: true\n", "buttons 5 to 9: leave"),
        ("trixie", "user-data", "rpi:\n  interfaces:\n    onewire: true\n", "menu button"),
        ("trixie", "user-data", "rpi:\n  enable_usb_gadget: true\n", "USB gadget"),
        ("used trixie", "config.txt", "dtparam=spi=on\r\n", "remove dtparam=spi=on from"),
        ("used trixie", "config.txt", "dtoverlay=w1-gpio\r\n", "remove dtoverlay=w1-gpio from"),
        ("used trixie", "config.txt", "dtoverlay=w1-gpio,gpiopin=14\n#dtparam=spi=on\n", None),
        ("used trixie", "user-data", "rpi:\n  interfaces:\n    spi: true\n", None),
    ],
)
def test_it_warns_of_an_interface_that_takes_the_boxs_pins(card, kind, name, added, warning):
    path = card(kind) / name
    path.write_bytes(path.read_bytes() + added.encode())
    told = answer("", path.parent, "--yes").stdout
    assert warning in told if warning else " is on, and " not in told


def test_an_unknown_language_is_refused(card):
    assert "'en', 'fr'" in refusal(card(), "--language", "klingon")


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "pibuzz/pibuzz.toml",
            b"# mine\nlanguage = 'en' # why\n[quiz]\nright = 3\n",
            b'# mine\nlanguage = "fr" # why\n[quiz]\nright = 3\n',
        ),
        (
            "pibuzz/PIBUZZ.toml.txt",
            "[players.p1]\r\nname = 'Zoé'\r\n".encode("cp1252"),
            "language = \"fr\"\r\n[players.p1]\r\nname = 'Zoé'\r\n".encode(),
        ),
        (
            "pibuzz.toml",
            b'# language = "en"\nlanguage = "auto"',
            b'# language = "en"\nlanguage = "fr"',
        ),
        ("pibuzz.toml", b"language='fr_FR'\r\n", b"language='fr_FR'\r\n"),
    ],
)
def test_only_the_language_changes_in_the_owners_settings(card, name, before, after):
    (folder := card("used trixie")).joinpath("pibuzz").mkdir()
    (folder / name).write_bytes(before)
    (deck := folder / "pibuzz/family.txt").write_text("A cousin")
    assert answer("", folder, "--yes", "--language", "FR").exit_code == 0
    assert ((folder / name).read_bytes(), deck.read_text()) == (after, "A cousin")
    assert len([name for name in contents(folder) if ".toml" in name]) == 1


def test_it_offers_the_cards_language_or_else_the_computers(card, monkeypatch):
    monkeypatch.setenv("LANG", "fr_FR.UTF-8")
    assert "[fr]" in answer("en\ny\n", folder := card()).stdout
    assert "[en]" in answer("\n", folder).stdout


class TestFinding:
    @pytest.fixture
    def mount(self, tmp_path, monkeypatch):
        monkeypatch.setattr("sys.platform", "linux")
        monkeypatch.setattr("pibuzz.files.mounts.MOUNTS", table := tmp_path / "mounts")
        table.write_text("/dev/mmcblk0p1 /boot/firmware vfat rw 0 0\n")

        def add(folder, kind="vfat"):
            place = str(folder).replace(" ", r"\040")
            table.write_text(f"{table.read_text()}/dev/sdb1 {place} {kind} rw 0 0\n")
            return folder

        return add

    def test_the_one_card_is_found_among_other_drives(self, card, mount, tmp_path):
        folder = mount(card(name="my card"))
        mount(card(name="a copy"), "ext4")
        mount(tmp_path)
        assert answer("", "--yes").stdout.startswith(f"{folder} has")

    def test_with_none_it_says_what_to_do(self, mount):
        assert "take it out, put it back" in answer("", "--yes").stderr

    def test_it_does_not_choose_between_two(self, card, mount):
        first, second = mount(card(name="one")), mount(card(name="two"))
        assert f"{first}, {second}" in answer("", "--yes").stderr
        assert not (first / "pibuzz-setup").exists()

    def test_on_macos_it_looks_in_volumes(self, card, monkeypatch):
        monkeypatch.setattr("sys.platform", "darwin")
        monkeypatch.setattr(partition, "VOLUMES", (folder := card()).parent)
        assert partition.find_partitions() == [folder]

    def test_on_windows_it_tries_each_drive_letter(self, card, tmp_path, monkeypatch):
        monkeypatch.setattr("sys.platform", "win32")
        monkeypatch.chdir(card(name="E:\\").parent)
        assert partition.find_partitions() == [Path("E:\\")]


@pytest.mark.parametrize("kind", ["bookworm", "trixie", "used trixie"])
def test_the_console_leaves_the_television_unless_it_is_wanted_there(card, kind):
    def console(folder):
        assert answer("", folder, "--yes").exit_code == 0
        return re.findall(r"fbcon=\S+", (folder / "cmdline.txt").read_text())

    folder = card(kind)
    assert console(folder) == console(folder) == ["fbcon=map:9"]
    line = folder / "cmdline.txt"
    assert line.read_text().count(":1280x720@60 ") == 2
    line.write_text(line.read_text().replace("map:9", "map:0"))
    assert console(folder) == ["fbcon=map:0"]
    issue = card(kind, "desktop") / "issue.txt"
    issue.write_text(issue.read_text().replace("stage2", "stage4"))
    assert console(issue.parent) == []


def test_the_card_the_installer_and_the_units_use_the_same_words_for_the_display(card):
    def words(text):
        return set(re.findall(r"fbcon=map:\d+|video=HDMI[\w:@-]+", text))

    folder = card()
    assert answer("", folder, "--yes").exit_code == 0
    on_the_card = words((folder / "cmdline.txt").read_text())
    scripts = [path for path in (folder / "pibuzz-setup").iterdir() if path.is_file()]
    used = {path.name: words(path.read_text()) for path in scripts if path.suffix != ".whl"}
    assert used["install.sh"] == on_the_card == set().union(*used.values())
