"""A row of the ledger, and a decision about it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple
from zlib import crc32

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
    edited: bool = False  # the wording is a person's, not the machine's
    reviewer: str = ""  # who decided last
    proposal: str = ""  # the machine's wording, once a person has replaced or rejected it
    proposed_by: str = ""  # the model behind ``proposal``
    pending: bool = False  # waits for a proposal, which the next run makes
    published: str = ""  # the checksum of the wording that the vocabulary was last seen or made to hold
    adopted: bool = False  # that wording is in the input, not only in the output
    extra: tuple[tuple[str, str], ...] = ()  # heading and cell of columns that ontoloc does not use

    @property
    def decided(self) -> bool:
        return self.state in (State.APPROVED, State.REJECTED, State.NO_EQUIVALENT)

    @property
    def trusted(self) -> bool:
        """Whether a person has read and approved the wording."""
        return self.state is State.APPROVED and not self.unread

    @property
    def touched(self) -> bool:
        """Whether the row holds any work of a person."""
        machine = self.state in (State.PROPOSED, State.UNTRANSLATED)
        return not machine or bool(self.comment or self.rejected or self.extra)


def checksum(text: str) -> str:
    """Stands for a wording where a copy would be caught by a search and replace."""
    return f"{crc32(text.encode()):08x}" if text else ""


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
    seen_state: State | None = None  # the state that the reviewer was shown, where the file records it
    seen_comment: str | None = None  # likewise; a file replaces only a comment that its author saw


@dataclass(frozen=True, slots=True)
class Conflict:
    """A decision that was not taken in, or that overruled another."""

    decision: Decision
    message: str  # why, as a sentence

    def __str__(self) -> str:
        key, origin = self.decision.key, self.decision.origin
        return f"{origin + ': ' if origin else ''}'{key.source}' of {key.subject}: {self.message}"
