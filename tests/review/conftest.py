"""One headless Chromium for all tests of the page."""

import shutil

import pytest

from ontoloc.review import write_report
from tests.review.sample import OVERVIEW, ROWS, VOCABULARY, Tab

QUIET = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


@pytest.fixture(scope="session")
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (executable := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=executable, args=QUIET)


@pytest.fixture
def open_tab(chromium, tmp_path):
    """Opens tabs that share their storage. An error in a script or against the policy fails the test."""
    profile = chromium.new_context(viewport={"width": 1280, "height": 900})
    errors = []

    def open_at(url, prepare=""):
        page = profile.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        page.add_init_script(prepare)
        page.goto(url)
        return Tab(page, tmp_path)

    yield open_at
    profile.close()
    assert not errors


@pytest.fixture
def open_report(open_tab, tmp_path):
    def write_and_open(rows=ROWS, vocabulary=VOCABULARY, overview=OVERVIEW, prepare=""):
        path = tmp_path / "report.html"
        write_report(path, rows, vocabulary, overview)
        return open_tab(path.as_uri(), prepare)

    return write_and_open
