"""``ontoloc status``."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ontoloc.cli import jobs, options
from ontoloc.cli.console import Terminal, print_json, print_table
from ontoloc.errors import InputError

if TYPE_CHECKING:
    from ontoloc.workflow import Selection, Status


_PERCENT = click.FloatRange(0, 100)
_HEADINGS = (
    "Language",
    "Concepts",
    "Covered",
    "Approved",
    "Unread",
    "To review",
    "Rejected",
    "Untranslated",
    "Reviewed",
)


@click.command()
@jobs.file_argument
@options.targets_option(required=False)
@click.option(
    "--min-coverage", type=_PERCENT, default=0, metavar="PERCENT", help="Fail under this share of concepts."
)
@click.option(
    "--min-reviewed",
    type=_PERCENT,
    default=0,
    metavar="PERCENT",
    help="Fail under this share of decided rows.",
)
@jobs.ledger_option
@jobs.reading_options
@options.json_option
@options.quiet_option
@options.config_option
def status(
    file: Path,
    targets: tuple[str, ...],
    min_coverage: float,
    min_reviewed: float,
    ledger: Path | None,
    selection: Selection,
    as_json: bool,
    observer: Terminal,
) -> None:
    """Show coverage and review progress for each language. Changes nothing.

    \b
    Example:
      ontoloc status environment.ttl
      ontoloc status environment.ttl --to de --min-coverage 95 --json
    """
    from ontoloc import workflow
    from ontoloc.cli.summary import count, percent, status_json

    found = workflow.status(workflow.Job(file, targets, selection, ledger=ledger), observer)
    if as_json:
        print_json({"input": file, "languages": {one.language: status_json(one) for one in found}})
    elif found:
        print_table(_HEADINGS, map(_cells, found))
    else:
        observer.note(f"{file} has no labels in another language, and no ledger.")
    for one in found:
        if one.corrections:
            observer.warn(
                f"{one.language}: {count(one.corrections, 'correction')} not yet made in the input."
            )
    misses = [
        f"{one.language} is {percent(share)}% {name}, under {least:g}%"
        for one in found
        for name, share, least in (
            ("covered", one.coverage, min_coverage),
            ("reviewed", one.reviewed, min_reviewed),
        )
        if share < least
    ]
    started = found and all(one.ledger or one.covered for one in found)
    if misses or ((min_coverage or min_reviewed) and not started):
        raise InputError(file, "; ".join(misses) or "nothing is translated")


def _cells(one: Status) -> tuple[str, ...]:
    from ontoloc.cli.summary import percent

    rows = (one.approved, one.unread, one.proposed + one.reopened, one.rejected, one.untranslated)
    review = (*(f"{number:,}" for number in rows), f"{percent(one.reviewed)}%") if one.ledger else ("-",) * 6
    return one.language, f"{one.concepts:,}", f"{percent(one.coverage)}%", *review
