"""XLIFF 1.2, for translation tools."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

from ontoloc.errors import InputError
from ontoloc.ledger import Action, Decision, Row, State
from ontoloc.review.exchange.items import Item
from ontoloc.review.exchange.markup import DECLARATION, escaped
from ontoloc.review.exchange.shown import Shown, is_same, record_of
from ontoloc.terminology.markup import elements, text_of

_RECORD = "x-ontoloc-record"
_CONTEXT_AUTHOR = "ontoloc"


def write(items: Sequence[Item], path: Path) -> None:
    by_languages = defaultdict(list)
    for item in items:
        by_languages[item.row.source_language, item.row.key.language].append(item)
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(f'{DECLARATION}<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">\n')
        for (source, target), group in by_languages.items():
            languages = f'source-language="{escaped(source)}" target-language="{escaped(target)}"'
            file.write(f'<file original="labels" datatype="plaintext" {languages}>\n<body>\n')
            for item in group:
                file.writelines(_unit(item))
            file.write("</body>\n</file>\n")
        file.write("</xliff>\n")


def _unit(item: Item) -> Iterator[str]:
    row = item.row
    name = hashlib.sha256(ascii(tuple(row.key)).encode()).hexdigest()[:16]
    marks = (
        ' approved="yes"' if row.trusted else ' translate="no"' if row.state is State.NO_EQUIVALENT else ""
    )
    yield f'<trans-unit id="{name}" xml:space="preserve"{marks}>\n'
    yield f"  <source>{escaped(row.key.source)}</source>\n"
    yield f'  <target state="{_state(row)}">{escaped(row.text)}</target>\n'
    yield '  <context-group purpose="information">\n'
    yield f'    <context context-type="record">{escaped(row.key.subject)}</context>\n'
    yield f'    <context context-type="{_RECORD}">{record_of(row)}</context>\n  </context-group>\n'
    yield f'  <note from="{_CONTEXT_AUTHOR}">{escaped(_context(item))}</note>\n'
    if row.comment:
        yield f'  <note from="translator">{escaped(row.comment)}</note>\n'
    for alternative in row.alternatives:
        yield f'  <alt-trans origin="ontoloc"><target>{escaped(alternative)}</target></alt-trans>\n'
    yield "</trans-unit>\n"


def _state(row: Row) -> str:
    if row.state is State.APPROVED:
        return "translated" if row.unread else "final"
    return "needs-review-translation" if row.text else "needs-translation"


def _context(item: Item) -> str:
    confidence = item.row.confidence
    facts = {
        "Kind": item.role.value,
        "Concept": item.concept,
        "Broader": item.broader,
        "Definition": item.definition,
        "Confidence": "" if confidence is None else f"{confidence:.0%}",
        "Reason": item.row.reason,
        "Checks": item.checks,
    }
    return "\n".join(f"{name}: {fact}" for name, fact in facts.items() if fact)


def read(path: Path) -> list[Decision]:
    decisions: list[Decision] = []
    for unit, _ in elements(path, ["trans-unit", "unit"]):
        if unit.tag == "unit":
            raise InputError(path, "is XLIFF 2: save it as XLIFF 1.2, as it was exported")
        try:
            shown = Shown.parse(text_of(unit.find(f".//context[@context-type='{_RECORD}']")))
        except ValueError as error:
            raise InputError(path, f"'{text_of(unit.find('source'))}': {error}") from error
        decisions += _decisions(shown, unit)
    return decisions


def _decisions(shown: Shown, unit: Element) -> Iterator[Decision]:
    target = unit.find("target")
    text, state = text_of(target), "" if target is None else target.get("state", "")
    notes = [text_of(note) for note in unit.iterfind("note") if note.get("from") != _CONTEXT_AUTHOR]
    verdict, unread = _verdict(shown, unit, state)
    for decision in shown.decisions(text, verdict, "\n".join(notes) if notes else shown.comment):
        yield replace(decision, unread=True) if unread and is_same(shown.text, text) else decision


def _verdict(shown: Shown, unit: Element, state: str) -> tuple[Action | None, bool]:
    """What the unit's marks say that they did not say when it was sent, and whether that counts as unread."""
    approved = unit.get("approved")
    if unit.get("translate") == "no":
        return None if shown.state is State.NO_EQUIVALENT else Action.NO_EQUIVALENT, False
    if shown.state is State.APPROVED:
        if state.startswith("needs-") or (approved == "no" and not shown.unread):
            return Action.REOPEN, False
        if not shown.unread:
            return None, False
    if approved == "yes" or (approved is None and state in ("final", "signed-off")):
        return Action.APPROVE, False
    # Some tools set this state on every unit that has a target, so it does not show that anyone read it.
    if state == "translated" and shown.state is State.PROPOSED:
        return Action.APPROVE, True
    return None, False
