import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.browsing import QUIET

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and the endless searches that it ends would never stop.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def shared():
    """The folder of public data and expected answers beside the checkout, where there is one."""
    if not (SHARED / "data").is_dir():
        pytest.skip("no ../shared folder")
    return SHARED


@pytest.fixture(scope="session")
def program():
    """Find a program. Without it a test is skipped, except in CI, where it fails."""

    def find(name):
        if path := shutil.which(name):
            return path
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")

    return find


@pytest.fixture(scope="session")
def browser(program):
    """The one Chromium of all tests."""
    from playwright.sync_api import sync_playwright

    path = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def new_page(browser):
    """Open pages, given the options of a screen. The test fails if a script fails or logs."""
    pages, errors = [], []

    def note(message):
        if "Failed to load resource" not in message.text:  # a refusal, which the page reports
            errors.append(message.text)

    def open_page(**screen):
        pages.append(page := browser.new_page(**screen))
        page.on("pageerror", errors.append)
        page.on("console", note)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert errors == []


@pytest.fixture
def command(tmp_path):
    """Run `python -m PACKAGE ARGUMENTS` in a scratch folder."""

    def run(package, *arguments, **options):
        return subprocess.run(
            [sys.executable, "-m", package, *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            timeout=300,
            **options,
        )

    return run


@pytest.fixture(params=["python", "kernel"])
def engine_path(request, monkeypatch):
    """Force structures that have atoms onto one path, whatever the size of the job."""
    from fca.engine.listing import mining, small

    monkeypatch.setattr(mining, "kernels_are_loaded", lambda _: request.param == "kernel")
    monkeypatch.setattr(small, "MOST_CONCEPTS", 0 if request.param == "kernel" else 10**9)
    monkeypatch.setattr(small, "MOST_MEETS", 10**12)
    return request.param
