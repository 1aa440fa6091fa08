"""A real browser: the system's Chromium if there is one, else Playwright's own."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

TV = {"viewport": {"width": 1920, "height": 1080}}
DESKTOP = {"viewport": {"width": 1280, "height": 760}}
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}


@contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("google-chrome")
    if path and path.startswith("/snap/"):  # a snap cannot see Playwright's profile folder
        path = None
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
        try:
            yield browser
        finally:
            browser.close()


def pair(rig, phone, seat):
    """Asks for a seat on the phone, and answers on the box."""
    if not (button := phone.locator(f"[data-seat={seat}]")).is_visible():
        phone.locator("#free summary").wait_for()
        if not button.is_visible():
            phone.tap("#free summary")
    button.tap()
    phone.locator("#asking small").wait_for()
    assert phone.inner_text("#asking b") == rig.display.screen.count
    rig.tap("yes" if seat == "host" else seat)
    phone.locator("#host" if seat == "host" else f"#seats .{seat}").wait_for()
