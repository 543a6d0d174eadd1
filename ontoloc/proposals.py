"""What is asked of the translator, and what it answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from ontoloc.concepts import Pair, Role, Vocabulary


class Flag(StrEnum):
    """A reason to look twice. The value is the name that ledgers store."""

    SAME_AS_SOURCE = "same-as-source"
    CHANGED_CODE = "changed-code"
    GLOSSARY = "glossary-not-followed"
    SHARED_LABEL = "shared-label"
    INCONSISTENT = "inconsistent-term"
    ODD_LENGTH = "odd-length"
    BRACKETS = "unbalanced-brackets"
    UNKNOWN_WORD = "unknown-word"
    WRONG_LANGUAGE = "wrong-language"
    FITS_OTHER = "fits-another-concept"
    DERIVED = "derived-source"
    SOURCE_CHANGED = "source-changed"
    INHERITED = "inherited-decision"


FLAG_SENTENCES: Mapping[Flag, str] = {
    Flag.SAME_AS_SOURCE: "The translation is the same as the source.",
    Flag.CHANGED_CODE: "A number or code of the source is missing or changed.",
    Flag.GLOSSARY: "A glossary term is not used, or a forbidden term is.",
    Flag.SHARED_LABEL: "Another concept has the same preferred label.",
    Flag.INCONSISTENT: "A term in this label is translated differently elsewhere.",
    Flag.ODD_LENGTH: "The translation is much shorter or longer than the source.",
    Flag.BRACKETS: "A bracket is opened or closed without its partner.",
    Flag.UNKNOWN_WORD: "A word is in none of the word lists.",
    Flag.WRONG_LANGUAGE: "The label does not look like the target language.",
    Flag.FITS_OTHER: "The label fits a neighbouring concept better than this one.",
    Flag.DERIVED: "The concept has no label, so its identifier was translated.",
    Flag.SOURCE_CHANGED: "The source has changed since this wording was decided.",
    Flag.INHERITED: "This wording was decided for a former synonym or a replaced concept.",
}


class Request(NamedTuple):
    """One text to translate."""

    concept: str
    text: str
    role: Role = Role.PREFERRED
    rejected: frozenset[str] = frozenset()  # wordings that must not come back


@dataclass(frozen=True, slots=True)
class Proposal:
    """The choice for one request. When no sound translation was found, ``text`` is empty."""

    text: str
    confidence: float = 0.0  # the chance that a terminologist would keep it as it is
    reason: str = ""  # why it was chosen, or why there is none
    alternatives: tuple[str, ...] = ()
    flags: tuple[Flag, ...] = ()
    model_score: float | None = None  # log-probability
    fusion_score: float | None = None  # cosine of z_sem between the source and the translation
    without_fusion: str = ""  # what would have been chosen, where fusion changed the choice


@dataclass(frozen=True)
class Context:
    """What is known around the requests.

    Target-language labels inside ``vocabulary`` are never read: only the caller knows which are people's.
    """

    vocabulary: Vocabulary
    trusted: Sequence[Pair] = ()  # the file's own translations and the rows that a person has read
    taken: Mapping[str, str] = field(default_factory=dict)  # concept to preferred label, machine ones too
