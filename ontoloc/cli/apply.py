"""``ontoloc apply``."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ontoloc.cli import jobs, options
from ontoloc.cli.console import Terminal, print_json

if TYPE_CHECKING:
    from ontoloc.workflow import Selection


@click.command()
@jobs.file_argument
@click.argument("decisions", nargs=-1, type=options.PATH)
@options.targets_option()
@jobs.output_option("The output, or a copy of it.  [default: where it was last written]")
@click.option("--approved-only", is_flag=True, help="Write only the labels that a person has approved.")
@jobs.in_place_option
@jobs.labels_only_option
@jobs.provenance_option
@jobs.ledger_option
@jobs.reading_options
@options.json_option
@options.quiet_option
@options.config_option
def apply(
    file: Path,
    decisions: tuple[Path, ...],
    targets: tuple[str, ...],
    output: Path | None,
    approved_only: bool,
    in_place: bool,
    labels_only: bool | None,
    provenance: bool | None,
    ledger: Path | None,
    selection: Selection,
    as_json: bool,
    observer: Terminal,
) -> None:
    """Merge decisions into the ledger, and write the output again. Loads no model.

    DECISIONS are files that came back from reviewers: XLSX, CSV, XLIFF, Babelon tables, or what the report
    downloads. Decisions that conflict are listed and left out; all others are taken in.

    \b
    Example:
      ontoloc apply environment.ttl --to de environment.de.review.xlsx
      ontoloc apply environment.ttl --to de --approved-only -o published.ttl
    """
    from ontoloc import workflow
    from ontoloc.cli import summary

    job = workflow.Job(file, targets, selection, output, ledger, in_place, labels_only, provenance)
    result = workflow.apply(job, decisions, observer, approved_only=approved_only)
    summary.show(result, job, observer)
    if as_json:
        print_json(summary.as_json(result))
