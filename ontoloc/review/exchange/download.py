"""Decisions in JSON, as the review page downloads them and sends them to its server."""

import json
from pathlib import Path
from typing import Any

from ontoloc.errors import InputError
from ontoloc.files import reading
from ontoloc.ledger import Action, Decision, Key, State

_FORMAT, _VERSION = "ontoloc-decisions", 1
_KEY = ("subject", "property", "source", "language")
_TEXTS = (*_KEY, "action", "text", "seen", "seen_state", "seen_comment", "comment", "reviewer")


def recognises(path: Path) -> bool:
    with reading(path), path.open("rb") as file:
        return path.suffix.lower() == ".json" or file.read(1) == b"{"


def read(path: Path) -> list[Decision]:
    try:
        with reading(path):
            document = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise InputError(path, f"is not JSON: {error}") from error
    match document:
        case {"format": name, "version": version, "decisions": list(records)} if name == _FORMAT:
            if version != _VERSION:
                raise InputError(path, f"has version {version!r}, but this ontoloc reads {_VERSION}: upgrade")
        case _:
            raise InputError(path, "is not a file of decisions from the review page")
    decisions = []
    for number, record in enumerate(records, 1):
        try:
            decisions.append(parse_decision(record))
        except ValueError as error:
            raise InputError(path, f"decision {number}: {error}") from error
    return decisions


def parse_decision(record: object) -> Decision:
    """One decision from its JSON object. Raises ValueError, with the cause, if it is not one."""
    if not isinstance(record, dict):
        raise ValueError("it is not an object")
    fields: dict[str, Any] = {name: value for name, value in record.items() if value is not None}
    for name in (*_KEY, "action"):
        if name not in fields:
            raise ValueError(f"'{name}' is missing")
    for name in _TEXTS:
        if not isinstance(fields.get(name, ""), str):
            raise ValueError(f"'{name}' is not text")
        fields.get(name, "").encode()  # JSON can spell half a surrogate pair, which no file can store
    if not isinstance(fields.get("unread", False), bool):
        raise ValueError("'unread' is neither true nor false")
    decision = Decision(
        Key(*(fields[name] for name in _KEY)),
        Action(fields["action"]),
        fields.get("text", ""),
        fields.get("seen"),
        fields.get("comment"),
        fields.get("unread", False),
        fields.get("reviewer", ""),
        seen_state=State(fields["seen_state"]) if "seen_state" in fields else None,
        seen_comment=fields.get("seen_comment"),
    )
    if decision.action in (Action.APPROVE, Action.ADD_SYNONYM) and not decision.text.strip():
        raise ValueError(f"'{decision.action}' needs a text")
    return decision
