"""What a vocabulary holds that is not translated as it stands, for the summary."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum


class Skip(StrEnum):
    """Why a concept is not translated."""

    DEPRECATED = "deprecated"
    FOREIGN = "foreign namespace"
    ELSEWHERE = "described in another file"
    OUTSIDE_ROOT = "outside the root"
    HEADER = "ontology header"
    OPAQUE = "opaque identifier"


@dataclass
class Counts:
    statements: int = 0
    untagged: int = 0  # labels without a language tag, taken to be in the source language
    derived: int = 0  # concepts whose source label was made from their local name
    hidden: int = 0  # hidden labels in the source language that are not translated
    blank_nodes: int = 0  # source labels on blank nodes, to which no statement can be added from outside
    skipped: Counter[str] = field(default_factory=Counter)  # concepts, by reason
    orphans: Counter[str] = field(default_factory=Counter)  # SKOS-XL labels of no concept, by language
