"""One row from its cells, telling a person's edit from a spreadsheet's damage."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from math import isfinite
from sys import intern
from unicodedata import is_normalized, normalize

from ontoloc.ledger.cells import is_converted, unguard, unseal, unseal_all, visible
from ontoloc.ledger.deciding import approved, unwritten
from ontoloc.ledger.identifiers import expand
from ontoloc.ledger.rows import Key, Row, State, checksum
from ontoloc.proposals import Flag

Cells = Mapping[str, str]

_STATES = {
    "": State.PROPOSED,
    "CANDIDATE": State.PROPOSED,
    "UNDER_REVIEW": State.REOPENED,
    "OFFICIAL": State.APPROVED,
    "NOT_TRANSLATED": State.UNTRANSLATED,
    # Not Babelon's, but what people type. They are written back in Babelon's terms.
    "APPROVED": State.APPROVED,
    "REJECTED": State.REJECTED,
    "NO_EQUIVALENT": State.NO_EQUIVALENT,
}
_KEY_COLUMNS = ("subject_id", "predicate_id", "source_value", "translation_language")
_FLAGS = {flag.value: flag for flag in Flag}
_CHECKSUMS = re.compile(r"#([0-9a-f]{8}|)/([0-9a-f]{8}|)")


class RowError(Exception):
    """The caller adds the file and the line."""


def parse_row(cells: Cells, unknown: Iterable[tuple[str, str]]) -> tuple[Row, list[str]]:
    """The row, and a sentence for each piece of damage that was mended."""
    mended: list[str] = []
    written, published = _checksums(cells)
    if written and _is_decomposed(cells, written):
        cells = {name: normalize("NFC", cell) for name, cell in cells.items()}
    key = _key(cells, mended)
    state = _state(cells)
    text = unguard(cells["translation_value"])
    if written is None:
        row = _row(cells, key, text.strip(), unknown)
        return _in_state(row, State.APPROVED if _added_by_hand(cells, row, state) else state), mended
    copy = unseal(cells["last_written"])
    if checksum(text) == written:
        copy = text
    elif checksum(copy) == written:
        text = _restored(text, copy, mended)
    else:  # a search and replace has reached both, or another encoding has
        _check_encoding(text, key.source, written)
        copy, text = "", text.strip()
    row = _row(cells, key, copy, unknown, published)
    if checksum(text) == written:
        return _in_state(row if copy else replace(row, text=text), state), mended
    if not text:
        return unwritten(row, State.NO_EQUIVALENT if state is State.NO_EQUIVALENT else State.REJECTED), mended
    return _edited(row, text, state), mended


def _key(cells: Cells, mended: list[str]) -> Key:
    if cells["subject_id"].startswith(("<<<<<<<", "=======", ">>>>>>>")):
        raise RowError("holds a merge conflict: keep one side of it")
    source, exact = unguard(cells["source_value"]), unseal(cells["exact_source"])
    key = Key(
        expand(cells["subject_id"].strip()),
        expand(cells["predicate_id"].strip()),
        _restored(source, exact, mended) if exact else source.strip(),
        _tag(cells["translation_language"]),
    )
    for name, value in zip(_KEY_COLUMNS, key, strict=True):
        if not value.strip():
            raise RowError(f"{name} is empty")
        if name != "source_value" and (value != value.strip() or visible(value) != value):
            raise RowError(f"{name} is not an identifier")
    return key


@lru_cache
def _tag(cell: str) -> str:
    if not re.fullmatch(r"(?:[A-Za-z][A-Za-z0-9_-]*)?", cell.strip()):
        raise RowError(f"'{cell}' is not a language tag")
    language, *rest = cell.strip().replace("_", "-").lower().split("-")
    return "-".join([language, *({2: part.upper(), 4: part.title()}.get(len(part), part) for part in rest)])


def _state(cells: Cells) -> State:
    status = cells["translation_status"]
    state = _STATES.get(status.strip().upper().replace(" ", "_").replace("-", "_"))
    if state is None:
        raise RowError(f"unknown status '{status}': use CANDIDATE, UNDER_REVIEW, OFFICIAL or NOT_TRANSLATED")
    if state is State.UNTRANSLATED:
        marks = cells["marks"].lower().split()
        return next((mark for mark in (State.NO_EQUIVALENT, State.REJECTED) if mark in marks), state)
    return state


def _checksums(cells: Cells) -> tuple[str | None, str]:
    """Of the wording as last written to the ledger, and to the vocabulary."""
    if match := _CHECKSUMS.fullmatch(cells.get("checksums", "").strip().lower()):
        return match[1], match[2]
    copy = unseal(cells["last_written"])
    return checksum(copy) or None, ""


def _is_decomposed(cells: Cells, written: str) -> bool:
    """Some editors split accented letters throughout a file."""
    source, text = cells["source_value"], cells["translation_value"]
    if not is_normalized("NFC", text):
        return checksum(normalize("NFC", unguard(text))) == written
    return not is_normalized("NFC", source) and not cells["exact_source"]


def _added_by_hand(cells: Cells, row: Row, state: State) -> bool:
    return "checksums" in cells and row.edited and state is State.PROPOSED


def _restored(cell: str, exact: str, mended: list[str]) -> str:
    if visible(cell).split() == visible(exact).split():
        return exact
    if is_converted(exact, cell):
        mended.append(
            f"a spreadsheet seems to have turned '{exact}' into '{cell}', so the former is kept; "
            "if the change was meant, make it with `ontoloc review`"
        )
        return exact
    return cell.strip()


def _check_encoding(text: str, source: str, written: str) -> None:
    misread = False
    with suppress(UnicodeError):
        misread = checksum(text.encode("cp1252").decode()) == written
    if misread or "\ufffd" in text or ("?" in text and not source.endswith("?")):
        raise RowError(
            f"'{text}' has lost characters, because the file was opened or saved in another encoding: "
            "go back to the earlier file, and open and save it as UTF-8"
        )


def _row(cells: Cells, key: Key, text: str, unknown: Iterable[tuple[str, str]], published: str = "") -> Row:
    marks = cells["marks"].lower().split()
    scores = dict(score.partition("=")[::2] for score in cells["scores"].lower().split())
    expertise, kind = cells["translator_expertise"].strip().upper(), cells["translation_type"].strip().upper()
    edited, target_only = expertise != "ALGORITHM", kind == "AUGMENTATION"
    extra = [
        *((heading, unguard(cell)) for heading, cell in unknown if cell),
        *([("translator_expertise", unguard(expertise))] if edited and expertise else []),
        *([("translation_type", unguard(kind))] if kind and not target_only else []),
    ]
    return Row(
        key,
        _tag(cells["source_language"]),
        text,
        unread="unread" in marks,
        target_only=target_only,
        retired="retired" in marks,
        rejected=unseal_all(cells["rejected"]),
        previous=unseal(cells["previous"]),
        previous_source=unseal(cells["previous_source"]),
        translator=intern(unguard(cells["translator"])),
        date=intern(unguard(cells["translation_date"])),
        comment=unguard(cells["comment"]),
        confidence=_confidence(cells["translation_confidence"]),
        reason=intern(unguard(cells["reason"])),
        alternatives=unseal_all(cells["alternatives"]),
        flags=tuple(_FLAGS[name] for name in cells["flags"].lower().split() if name in _FLAGS),
        model_score=_number(scores.get("model", "")),
        fusion_score=_number(scores.get("fusion", "")),
        without_fusion=unseal(cells["without_fusion"]),
        edited=edited,
        reviewer=unguard(cells["reviewer"]),
        proposal=unseal(cells["proposal"]),
        proposed_by=unguard(cells["proposed_by"]),
        pending="pending" in marks,
        published=published,
        adopted="in-input" in marks,
        extra=tuple(extra),
    )


def _number(cell: str) -> float | None:
    with suppress(ValueError):
        if cell and isfinite(number := float(cell.replace(",", "."))):
            return number
    return None


def _confidence(cell: str) -> float | None:
    if not (cell := cell.strip()):
        return None
    number = _number(cell.removesuffix("%"))
    if number is not None and cell.endswith("%"):
        number /= 100
    if number is None or not 0 <= number <= 1:
        raise RowError(f"the confidence '{cell}' is not a number from 0 to 1: correct it, or empty the cell")
    return number


def _in_state(row: Row, state: State) -> Row:
    """The status as the file gives it, made to agree with the wording."""
    if not row.text:
        state = state if state in (State.REJECTED, State.NO_EQUIVALENT) else State.UNTRANSLATED
    elif state in (State.UNTRANSLATED, State.REJECTED, State.NO_EQUIVALENT):
        return unwritten(row, State.REJECTED if state is State.UNTRANSLATED else state)
    elif state is State.PROPOSED and row.edited:
        state = State.REOPENED
    unread = row.unread and state is State.APPROVED
    return row if (state, unread) == (row.state, row.unread) else replace(row, state=state, unread=unread)


def _edited(row: Row, text: str, state: State) -> Row:
    """A changed wording is approved, unless its author has also asked for a review."""
    asked = state is State.REOPENED and not row.edited and not row.previous_source
    return replace(approved(row, text), state=State.REOPENED) if asked else approved(row, text)
