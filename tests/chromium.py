"""Starting Chromium, for the tests, the benchmarks and the manual's pictures."""

import os
import shutil

NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def launch_chromium(playwright):
    """The one that CHROMIUM names, or else one on the PATH, or else Playwright's own."""
    found = (os.environ.get("CHROMIUM"), *map(shutil.which, NAMES))
    return playwright.chromium.launch(executable_path=next(filter(None, found), None), args=QUIET)
