"""``ontoloc translate``."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ontoloc.cli import jobs, options
from ontoloc.cli.console import Terminal, print_json
from ontoloc.translation import EngineSettings

if TYPE_CHECKING:
    from ontoloc.workflow import Selection


@click.command()
@jobs.file_argument
@options.targets_option()
@jobs.output_option("The output.  [default: FILE's name with the language before its suffix]")
@jobs.in_place_option
@jobs.labels_only_option
@jobs.provenance_option
@jobs.ledger_option
@options.engine_options
@jobs.selection_options
@click.option("--redo", is_flag=True, help="Propose unreviewed and rejected labels anew.")
@click.option("--fresh", is_flag=True, help="Start a ledger even beside one that covers the same concepts.")
@click.option(
    "--dry-run", is_flag=True, help="Say what would be translated. Load no model, and write nothing."
)
@options.json_option
@options.observer_options
@options.config_option
def translate(
    file: Path,
    targets: tuple[str, ...],
    output: Path | None,
    in_place: bool,
    labels_only: bool | None,
    provenance: bool | None,
    ledger: Path | None,
    settings: EngineSettings,
    selection: Selection,
    as_json: bool,
    observer: Terminal,
    **switches: bool,
) -> None:
    """Translate the labels that a vocabulary or a Babelon table lacks.

    Writes the vocabulary with the new labels, and for each language a ledger and a report. Running it again
    keeps every decision and translates only what is new or changed, or unreviewed after a change of the model
    or the term files.

    \b
    Example:
      ontoloc translate environment.ttl --to de
      ontoloc translate environment.ttl --to de --glossary glossary.tsv --notes
    """
    from ontoloc import workflow
    from ontoloc.cli import summary

    job = workflow.Job(file, targets, selection, output, ledger, in_place, labels_only, provenance)
    result = workflow.translate(job, jobs.engines(settings, observer), observer, **switches)
    summary.show(result, job, observer, switches["dry_run"])
    if as_json:
        print_json(summary.as_json(result))
