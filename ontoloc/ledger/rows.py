"""A row of the ledger, and a decision about it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ontoloc.proposals import Flag


class Key(NamedTuple):
    """What a row translates. IRIs are in full."""

    subject: str
    property: str
    source: str  # for a synonym that exists only in the target language: the synonym as first added
    language: str  # the target language


class State(StrEnum):
    PROPOSED = "proposed"  # machine output that nobody has decided on
    APPROVED = "approved"
    REOPENED = "reopened"  # a person's wording that needs a second look, or is under review
    REJECTED = "rejected"  # no wording is written
    NO_EQUIVALENT = "no-equivalent"  # none is needed
    UNTRANSLATED = "untranslated"  # no sound candidate; ``reason`` says why


@dataclass(frozen=True, slots=True)
class Row:
    key: Key
    source_language: str
    text: str = ""
    state: State = State.PROPOSED
    unread: bool = False  # accepted in bulk, so it is neither memory nor training data
    target_only: bool = False  # a synonym without a source text
    retired: bool = False  # its source is no longer in the input; kept for its decision
    rejected: tuple[str, ...] = ()  # wordings that must not come back
    previous: str = ""  # the translation before this one
    previous_source: str = ""  # the source text for which the wording was decided, if it has changed
    translator: str = ""  # the model or the person
    date: str = ""
    comment: str = ""
    confidence: float | None = None
    reason: str = ""
    alternatives: tuple[str, ...] = ()
    flags: tuple[Flag, ...] = ()
    model_score: float | None = None
    fusion_score: float | None = None
    without_fusion: str = ""


class Action(StrEnum):
    APPROVE = "approve"  # ``text`` is the wording: the proposal, an alternative or an edit
    REJECT = "reject"
    NO_EQUIVALENT = "no-equivalent"
    COMMENT = "comment"
    ADD_SYNONYM = "add-synonym"  # ``text`` becomes a synonym of the key's subject
    REOPEN = "reopen"  # take a decision back; ``text`` is the wording to return to


@dataclass(frozen=True, slots=True)
class Decision:
    """What a person decided about one row, on the page or in a returned file."""

    key: Key
    action: Action
    text: str = ""
    seen: str | None = None  # the wording that the reviewer was shown, where the file records it
    comment: str | None = None  # None leaves the row's comment alone
    unread: bool = False
    reviewer: str = ""
    origin: str = ""  # the file that it came from, for messages
