"""``ontoloc export``."""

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
@options.target_option
@click.option(
    "--format",
    type=click.Choice(("xlsx", "xliff", "tbx", "csv"), case_sensitive=False),
    help="What to write.  [default: by OUT's suffix, or xlsx]",
)
@jobs.output_option("The file to write.  [default: beside the ledger]")
@click.option("--undecided", is_flag=True, help="Leave out the labels that are decided already.")
@jobs.ledger_option
@jobs.reading_options
@options.json_option
@options.quiet_option
@options.config_option
def export(
    file: Path,
    target: str,
    format: str | None,
    output: Path | None,
    undecided: bool,
    ledger: Path | None,
    selection: Selection,
    as_json: bool,
    observer: Terminal,
) -> None:
    """Write the labels for review in a spreadsheet or CAT tool, the doubtful ones first.

    \b
    Example:
      ontoloc export environment.ttl --to de --format xlsx
    """
    from ontoloc import workflow
    from ontoloc.cli.summary import count

    job = workflow.Job(file, (target,), selection, ledger=ledger)
    done = workflow.export(job, format, output, observer, undecided=undecided)
    observer.note(f"Wrote {count(done.rows, 'label')} to {done.path}")
    if done.apply_command:
        observer.note(f"Next, when it comes back: {done.apply_command}", "bold")
    if as_json:
        print_json({"output": done.path, "rows": done.rows})
