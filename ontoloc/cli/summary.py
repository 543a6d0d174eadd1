"""What ``translate`` and ``apply`` say when they are done."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict

from ontoloc.cli.console import Terminal
from ontoloc.ledger import Conflict, State
from ontoloc.ontology import Counts
from ontoloc.review import Change
from ontoloc.workflow import Job, LanguageResult, Result, Status
from ontoloc.workflow.places import follow_up

_LISTED = 5


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def show(result: Result, job: Job, terminal: Terminal, dry_run: bool = False) -> None:
    for line in _about_input(result.counts):
        terminal.note(line)
    for target, language in result.languages.items():
        status = language.status
        if status.own:
            gaps = "only the gaps are filled" if status.own < status.concepts else "there are no gaps to fill"
            terminal.note(
                f"{target}: {status.own:,} of {count(status.concepts, 'concept')} had a label already; "
                f"{gaps}."
            )
        if status.nameless:
            terminal.warn(
                f"{target}: {count(status.nameless, 'concept')} with only a synonym or an empty label. "
                "Nothing is proposed beside people's labels: give these a preferred label in the input."
            )
        if dry_run:
            pending = sum(row.pending and not row.retired for row in language.rows)
            terminal.note(f"{target}: {count(pending, 'label')} would be translated.", "bold")
        else:
            _show_language(language, terminal)
    terminal.note(f"{'Would write' if dry_run else 'Output'}: {result.output}")
    for target, language in result.languages.items():
        files = (("Ledger", language.status.ledger), ("Report", language.report), ("Patch", language.patch))
        for name, path in files:
            if path and not dry_run:
                terminal.note(f"{name}: {path}")
        if not dry_run and (step := _next_step(language, job, target)):
            terminal.note(f"Next: {step}", "bold")


def as_json(result: Result) -> dict[str, object]:
    languages = {
        target: {
            **status_json(language.status),
            "changes": language.changes,
            "written": language.written,
            "pending": sum(row.pending for row in language.rows),
            "model": language.model,
            "report": language.report,
            "patch": language.patch,
            "decisions": language.decisions,
            "conflicts": list(map(_conflict_json, language.conflicts)),
            "overruled": list(map(_conflict_json, language.overruled)),
        }
        for target, language in result.languages.items()
    }
    return {
        "input": result.input,
        "output": result.output,
        "counts": vars(result.counts),
        "languages": languages,
    }


def status_json(status: Status) -> dict[str, object]:
    return {**asdict(status), "coverage": round(status.coverage, 2), "reviewed": round(status.reviewed, 2)}


def _about_input(counts: Counts) -> Iterator[str]:
    if counts.untagged:
        yield f"{count(counts.untagged, 'label')} without a language tag counted as the source language."
    if counts.derived:
        yield f"{count(counts.derived, 'concept')} without a label took one from the identifier."
    left_out = [
        *(f"{count(number, 'concept')} ({reason})" for reason, number in sorted(counts.skipped.items())),
        *([count(counts.hidden, "hidden label")] if counts.hidden else []),
        *([f"{count(counts.blank_nodes, 'label')} on blank nodes"] if counts.blank_nodes else []),
        *(f"{count(n, f'{tag} SKOS-XL label')} of no concept" for tag, n in sorted(counts.orphans.items())),
    ]
    if left_out:
        yield f"Skipped: {', '.join(left_out)}."


def _show_language(language: LanguageResult, terminal: Terminal) -> None:
    status, target = language.status, language.status.language
    if language.decisions:
        terminal.note(f"{target}: {count(language.decisions, 'decision')} read.")
    for conflict in language.overruled:
        terminal.warn(f"replaces an earlier decision: {conflict}")
    for conflict in language.conflicts:
        terminal.warn(f"conflict, not applied: {conflict}")
    changes = [
        f"{number:,} {change.replace('-', ' ')}" for change, number in language.changes.items() if number
    ]
    terminal.note(f"{target}: {', '.join(changes) or 'nothing to translate'}.", "bold")
    terminal.note(
        f"{target}: {count(language.written, 'label')} written; {status.covered:,} of "
        f"{count(status.concepts, 'concept')} covered ({percent(status.coverage)}%)."
    )
    if language.changes[Change.UNTRANSLATED]:
        reasons = Counter(
            row.reason for row in language.rows if row.state is State.UNTRANSLATED and not row.retired
        )
        listed = "; ".join(
            f"{reason or 'left empty'} ({number:,})" for reason, number in reasons.most_common(_LISTED)
        )
        terminal.note(f"{target}: untranslated: {listed}.")
    if language.model:
        terminal.note(f"Model: {language.model}")
    if language.patch:
        terminal.warn(
            f"{count(status.corrections, 'correction')} to labels of the input cannot be inserted: "
            f"run the SPARQL patch {language.patch} on the vocabulary."
        )


def percent(percentage: float) -> str:
    """99.96 must not read as complete."""
    return f"{int(percentage * 10) / 10:g}"


def _next_step(language: LanguageResult, job: Job, target: str) -> str:
    status = language.status
    if status.ledger is None:
        return ""
    if any(row.pending and not row.retired for row in language.rows):
        return follow_up("translate", job, target, status.ledger)
    if language.conflicts or status.proposed + status.reopened + status.untranslated:
        return follow_up("review", job, target, status.ledger)
    return follow_up("audit", job, target, status.ledger) if status.own and not language.rows else ""


def _conflict_json(conflict: Conflict) -> dict[str, object]:
    decision = conflict.decision
    return {
        **decision.key._asdict(),
        "file": decision.origin,
        "text": decision.text,
        "cause": conflict.message,
    }
