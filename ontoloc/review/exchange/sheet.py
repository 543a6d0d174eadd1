"""The reviewer's table, and reading it back from a workbook or a CSV file."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ontoloc.errors import InputError
from ontoloc.ledger import Action, Decision
from ontoloc.ledger.cells import is_converted, is_fragile
from ontoloc.review.exchange.items import Item
from ontoloc.review.exchange.shown import Shown, is_same, record_of
from ontoloc.tables import Column, read_table

# Each heading with its width in characters.
LAYOUT = {
    "Source": 34,
    "Translation": 34,
    "Decision": 15,
    "Comment": 24,
    "New synonyms": 20,
    "Alternatives": 60,
    "Confidence": 13,
    "Checks": 50,
    "Status": 12,
    "Kind": 11,
    "Concept": 28,
    "Broader": 36,
    "Definition": 50,
    "Reason": 26,
    "Reviewer": 14,
    "IRI": 36,
    "ontoloc record": 16,
}
VERDICTS = {
    "approve": Action.APPROVE,
    "reject": Action.REJECT,
    "no equivalent": Action.NO_EQUIVALENT,
    "reopen": Action.REOPEN,
}
_TYPED_VERDICTS = {
    "": None,
    **VERDICTS,
    **dict.fromkeys(("approved", "accept", "accepted", "ok", "yes"), Action.APPROVE),
    "rejected": Action.REJECT,
}
_CONTROL = re.compile(r"[\x00-\x1f]")
_COLUMNS = (
    *map(Column, ("Source", "Translation", "Decision", "ontoloc record")),
    *(Column(name, required=False) for name in ("Comment", "New synonyms", "Reviewer")),
)


def cells_of(item: Item) -> tuple[str | float, ...]:
    """In the order of ``LAYOUT``."""
    row = item.row
    return (
        row.key.source,
        row.text,
        "",
        row.comment,
        "",
        " | ".join(row.alternatives),
        "" if row.confidence is None else round(row.confidence, 2),
        item.checks,
        f"{row.state}, unread" if row.unread else row.state.value,
        item.role.value,
        "" if item.concept == row.key.source else item.concept,
        item.broader,
        item.definition,
        row.reason,
        "",
        row.key.subject,
        record_of(row),
    )


def write_csv(items: Sequence[Item], path: Path) -> None:
    # Excel takes a CSV file for UTF-8 only if it starts with a byte-order mark.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_ALL)  # a spreadsheet may split at semicolons too
        writer.writerow(LAYOUT)
        writer.writerows(
            [_guarded(cell) if isinstance(cell, str) else cell for cell in cells_of(item)] for item in items
        )


def read(path: Path, language: str) -> list[Decision]:
    decisions: list[Decision] = []
    sources: set[str] = set()
    altered: dict[str, int] = {}
    with read_table(path, _COLUMNS, (language,)) as table:
        for line, cells in table.named():
            try:
                shown = Shown.parse(cells["ontoloc record"])
                decisions += _decisions(shown, cells, table.encoding)
            except ValueError as error:
                raise InputError(path, f"'{cells['Source']}': {error}", line) from error
            sources.add(shown.key.source)
            if not is_same(shown.key.source, source := _unguarded(cells["Source"])):
                altered[source] = line
    # A search and replace may alter a source. Only sorting some of the columns turns it into another row's.
    if moved := [line for source, line in altered.items() if source in sources]:
        raise InputError(
            path, "the rows were sorted without their last column: undo that sorting", min(moved)
        )
    return decisions


def _decisions(shown: Shown, cells: Mapping[str, str], encoding: str) -> Iterator[Decision]:
    verdict = " ".join(re.split(r"[\s_-]+", cells["Decision"].strip().lower()))
    if verdict not in _TYPED_VERDICTS:
        raise ValueError(f"the decision '{cells['Decision']}' is none of: {', '.join(VERDICTS)}")
    text = _as_meant(shown.text, cells["Translation"], encoding)
    if text == cells["Translation"] and not is_same(shown.text, text) and is_converted(shown.text, text):
        raise ValueError(f"a spreadsheet may have made {text} of {shown.text}: type '{text} if it is meant")
    comment = _as_meant(shown.comment, cells.get("Comment", shown.comment), encoding)
    reviewer = cells.get("Reviewer", "").strip()
    yield from shown.decisions(text, _TYPED_VERDICTS[verdict], comment, reviewer)
    for synonym in re.split(r"[;|\n]", cells.get("New synonyms", "")):
        if synonym := _unguarded(synonym.strip()):
            yield Decision(shown.key, Action.ADD_SYNONYM, synonym, reviewer=reviewer)


def _as_meant(sent: str, cell: str, encoding: str) -> str:
    """``sent``, if it is only saving that has changed the cell."""
    if cell == sent:
        return sent
    text = _unguarded(cell)
    if encoding and not sent.isascii():
        narrowed = sent.encode(encoding, "replace").decode(encoding)
        if text in (narrowed, sent.encode(errors="replace").decode("cp1252", "replace")):
            return sent
    return text


def _guarded(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking the text for a formula, number or date."""
    start = _CONTROL.split(text, 1)[0].rstrip()  # what follows may change on the way, but not this answer
    return "'" + text if (is_fragile(start) if start else text) else text


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _guarded(cell[1:]) == cell else cell
