"""How fast the report is written and opens, and how fast it filters and decides, in headless Chromium.

python benchmarks/page.py DATA
"""

import random
import shutil
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

from harness import options, print_header, print_row, scratch
from playwright.sync_api import Browser, Page, sync_playwright

from ontoloc.concepts import Concept, Label, Role, Vocabulary
from ontoloc.ledger import Key, Row
from ontoloc.proposals import Flag
from ontoloc.review import Overview, write_report

SIZES = ("10000", "100000")
REPEATS = 3
PREFERRED = "http://www.w3.org/2004/02/skos/core#prefLabel"
QUIET = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
# The time from the next key press or choice, or else from the start of loading, to the frame that shows it.
MARK_START = """for (const type of ["keydown", "input"])
    addEventListener(type, (event) => (window.began ??= event.timeStamp), true)"""
UNTIL_PAINTED = """new Promise((done) => requestAnimationFrame(() => setTimeout(() => {
    done(performance.now() - (window.began ?? 0));
    window.began = undefined;
})))"""


def sample(data: Path, size: int) -> tuple[list[Row], Vocabulary]:
    """TheSoz's labels, numbered and repeated, in a tree with eight children to a concept."""
    lines = (data / "pairs" / "en-de" / "thesoz.tsv").read_text(encoding="utf-8").splitlines()[1:]
    pairs = [line.split("\t")[1:3] for line in lines]
    chance = random.Random(0)
    concepts, rows = {}, []
    for number in range(size):
        source, target = (f"{text} {number // len(pairs)}" for text in pairs[number % len(pairs)])
        iri, parent = (f"http://example.org/thesaurus/concept/{n}" for n in (number, number // 8 - 1))
        concepts[iri] = Concept(iri, (Label(PREFERRED, source, "en", Role.PREFERRED),), (parent,))
        rows.append(
            Row(
                Key(iri, PREFERRED, source, "de"),
                "en",
                target,
                confidence=chance.random(),
                reason="model",
                alternatives=tuple(chance.choice(pairs)[1] for _ in range(4)),
                flags=(Flag.UNKNOWN_WORD,) if chance.random() < 0.2 else (),
                model_score=-chance.random(),
                fusion_score=chance.random(),
            )
        )
    return rows, Vocabulary(concepts)


def milliseconds(page: Page, action: Callable[..., object], *arguments: str) -> float:
    action(*arguments)
    return page.evaluate(UNTIL_PAINTED)


def visit(browser: Browser, report: Path) -> tuple[float, float, float]:
    """Milliseconds until the page is usable, for its slowest filter, and for its slowest decision."""
    with browser.new_context(viewport={"width": 1440, "height": 900}) as profile:
        page = profile.new_page()
        page.add_init_script(MARK_START)
        opening = milliseconds(page, page.goto, report.as_uri())
        if not page.locator("#list .current").count():
            sys.exit(f"{report} shows no rows")
        press = page.keyboard.press
        filters = [milliseconds(page, press, key) for key in ("/", "e", "r", "Escape", "b", "End", "Enter")]
        filters += [milliseconds(page, press, "Escape")]
        filters += [milliseconds(page, page.select_option, "#trait", trait) for trait in ("flagged", "")]
        decisions = [milliseconds(page, press, key) for key in ("a", "1", "r", "u")]
        return opening, max(filters), max(decisions)


def main() -> None:
    arguments = options(__doc__, SIZES).parse_args()
    chromium = shutil.which("chromium") or sys.exit("chromium is not on PATH")
    columns = ("Rows", "Written, s", "MB", "Usable, ms", "Slowest filter, ms", "Slowest decision, ms")
    print_header(f"The report, median of {REPEATS} visits", *columns)
    with sync_playwright() as driver, scratch(arguments.work) as folder:
        browser = driver.chromium.launch(executable_path=chromium, args=QUIET)
        for size in arguments.only:
            report = folder.resolve() / "report.html"
            rows, vocabulary = sample(arguments.data, int(size))
            start = time.perf_counter()
            write_report(report, rows, vocabulary, Overview("thesaurus.rdf", "en", "de"))
            written = time.perf_counter() - start
            visits = [visit(browser, report) for _ in range(REPEATS)]
            medians = (round(statistics.median(times)) for times in zip(*visits, strict=True))
            print_row(f"{len(rows):,}", f"{written:.2f}", report.stat().st_size / 1e6, *medians)


if __name__ == "__main__":
    main()
