"""``ontoloc audit``."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ontoloc.cli import jobs, options
from ontoloc.cli.console import Terminal, print_json, print_table
from ontoloc.translation import EngineSettings

if TYPE_CHECKING:
    from ontoloc.workflow import Selection


_SHOWN = 10


@click.command()
@jobs.file_argument
@options.target_option
@jobs.output_option("The report.  [default: FILE's stem, the language and .audit.html]")
@jobs.ledger_option
@options.engine_options
@jobs.reading_options
@options.json_option
@options.observer_options
@options.config_option
def audit(
    file: Path,
    target: str,
    output: Path | None,
    ledger: Path | None,
    settings: EngineSettings,
    selection: Selection,
    as_json: bool,
    observer: Terminal,
) -> None:
    """Rank the translations that a vocabulary already has by doubt. Writes only a report.

    Corrections that are made in the report come out of `ontoloc apply` as a SPARQL patch.

    \b
    Example:
      ontoloc audit environment.ttl --to de
    """
    from ontoloc import workflow
    from ontoloc.cli.summary import count

    job = workflow.Job(file, (target,), selection, ledger=ledger)
    done = workflow.audit(job, jobs.engines(settings, observer), output, observer)
    if as_json:
        names = ("text", "confidence", "flags", "reason", "alternatives")
        rows = [{**row.key._asdict(), **{name: getattr(row, name) for name in names}} for row in done.rows]
        print_json({"input": file, "report": done.report, "rows": rows})
    else:
        doubts = (
            (f"{row.key.source}: {row.text}", f"{row.confidence:.2f}", " ".join(row.flags))
            for row in done.rows[:_SHOWN]
        )
        print_table(("Most doubtful", "Confidence", "Flags"), doubts)
    flagged = sum(bool(row.flags) for row in done.rows)
    observer.note(f"{target}: {count(len(done.rows), 'translation')} checked, {flagged:,} flagged.")
    observer.note(f"Next: open {done.report}", "bold")
