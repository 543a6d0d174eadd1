"""``ontoloc review``."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ontoloc.cli import jobs, options
from ontoloc.cli.console import Terminal

if TYPE_CHECKING:
    from ontoloc.workflow import Selection


@click.command()
@jobs.file_argument
@options.target_option
@click.option(
    "--reviewer", default="", metavar="NAME", help="The name that the ledger gives to the decisions."
)
@options.files_option("--glossary", "glossaries", "The first takes the terms that are added on the page.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="The port, if not any free one."
)
@click.option("--browser/--no-browser", default=True, help="Open the page, or only print its address.")
@jobs.ledger_option
@jobs.reading_options
@options.quiet_option
@options.config_option
def review(
    file: Path,
    target: str,
    reviewer: str,
    glossaries: tuple[Path, ...],
    port: int,
    browser: bool,
    ledger: Path | None,
    selection: Selection,
    observer: Terminal,
) -> None:
    """Open the review page in the browser. Each decision is saved to the ledger at once.

    \b
    Example:
      ontoloc review environment.ttl --to de
    """
    import time
    import webbrowser
    from contextlib import suppress
    from threading import Thread

    from ontoloc import workflow

    job = workflow.Job(file, (target,), selection, ledger=ledger)
    glossary = next(iter(glossaries), None)
    with workflow.review(job, observer, glossary=glossary, port=port, reviewer=reviewer) as desk:
        with suppress(KeyboardInterrupt):
            observer.note("The review page is at this address. Press Ctrl-C to stop.")
            click.echo(desk.address)
            if browser:  # some browsers do not return until they are closed
                Thread(target=webbrowser.open, args=(desk.address,), daemon=True).start()
            while True:
                time.sleep(3600)
        if glossary is None and desk.glossary.exists():
            observer.note(f"\nTo have the added terms followed, translate with --glossary {desk.glossary}")
        observer.note(f"\nNext: {desk.apply_command}", "bold")
