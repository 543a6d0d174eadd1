"""Which properties carry labels, and which carry the hierarchy."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ontoloc.concepts import Role
from ontoloc.ontology.names import DC, DCTERMS, OBO, OBO_IN_OWL, OWL, RDFS, SKOS, SKOSXL, split


class Kind(NamedTuple):
    """What a label property means."""

    rank: int  # the lower rank names the concept, and stands for labels with the same text
    role: Role
    standard: str  # the plain standard property that this one is, refines, or is the SKOS-XL form of
    xl: bool = False


PREF_LABEL, ALT_LABEL, HIDDEN_LABEL = SKOS + "prefLabel", SKOS + "altLabel", SKOS + "hiddenLabel"
LABEL, COMMENT = RDFS + "label", RDFS + "comment"
EXACT_SYNONYM = OBO_IN_OWL + "hasExactSynonym"
SUBPROPERTY, SUBCLASS = RDFS + "subPropertyOf", RDFS + "subClassOf"

_STANDARD = (
    (PREF_LABEL, Role.PREFERRED),
    (LABEL, Role.PREFERRED),
    (ALT_LABEL, Role.SYNONYM),
    (EXACT_SYNONYM, Role.SYNONYM),
    (HIDDEN_LABEL, Role.HIDDEN),
    (SKOS + "definition", Role.NOTE),
    (OBO + "IAO_0000115", Role.NOTE),
    (SKOS + "scopeNote", Role.NOTE),
    (DCTERMS + "description", Role.NOTE),
    (DC + "description", Role.NOTE),
    (COMMENT, Role.NOTE),
)
# Each standard property leaves two ranks free, for its SKOS-XL form and for its subproperties.
_KINDS = {iri: Kind(3 * place, role, iri) for place, (iri, role) in enumerate(_STANDARD)}
_KINDS |= {
    iri.replace(SKOS, SKOSXL): _KINDS[iri]._replace(rank=_KINDS[iri].rank + 1, xl=True)
    for iri in (PREF_LABEL, ALT_LABEL, HIDDEN_LABEL)
}
UNRANKED = 3 * len(_STANDARD)
_PROSE = re.compile("abstract|comment|definition|description|example|note|IAO_0000112", re.IGNORECASE)

_ISO_THES = "http://purl.org/iso25964/skos-thes#"
_RELATIONS = ("Generic", "Partitive", "Instantial")
UPWARD = frozenset(
    {SKOS + "broader", SUBCLASS, SUBPROPERTY, *(f"{_ISO_THES}broader{name}" for name in _RELATIONS)}
)
DOWNWARD = frozenset({SKOS + "narrower", *(f"{_ISO_THES}narrower{name}" for name in _RELATIONS)})
MEMBER_OF = frozenset({SKOS + "inScheme", SKOS + "topConceptOf"})
HAS_MEMBER = frozenset({SKOS + "hasTopConcept", SKOS + "member"})
REPLACED_BY = frozenset(
    {
        DCTERMS + "isReplacedBy",
        OBO + "IAO_0100001",
        "http://schema.org/supersededBy",
        "https://schema.org/supersededBy",
    }
)
EXACT_MATCH, IMPORTS, DEPRECATED = SKOS + "exactMatch", OWL + "imports", OWL + "deprecated"
ON_PROPERTY, SOME_VALUES = OWL + "onProperty", OWL + "someValuesFrom"
_LINKS = UPWARD | DOWNWARD | REPLACED_BY | {EXACT_MATCH, IMPORTS, DEPRECATED, ON_PROPERTY, SOME_VALUES}


def is_part_of(iri: str) -> bool:
    return split(iri)[1].replace("_", "").lower() in {"partof", "ispartof", "bfo0000050"}


def names_translation(iri: str) -> bool:
    return "translat" in split(iri)[1].lower()


class Properties:
    """The meaning of each property, given the subproperty statements met so far."""

    def __init__(self) -> None:
        self.supers: dict[str, set[str]] = defaultdict(set)
        self.chosen: frozenset[str] = frozenset()  # by the user
        self.membership = False  # whether schemes and collections matter

    def kind(self, iri: str) -> Kind | None:
        lineage = self._lineage(iri)
        for ancestor in lineage:
            if kind := _KINDS.get(ancestor):
                return kind if ancestor == iri else kind._replace(rank=kind.rank // 3 * 3 + 2)
        if self.chosen.isdisjoint(lineage):
            return None
        name = split(iri)[1]
        role = Role.NOTE if _PROSE.search(name) else Role.SYNONYM if "Synonym" in name else Role.PREFERRED
        return Kind(UNRANKED, role, iri)

    def is_chosen(self, iri: str) -> bool:
        """Choosing a property chooses its subproperties and its SKOS-XL form."""
        lineage = self._lineage(iri)
        return not self.chosen.isdisjoint([*lineage, *(name.replace(SKOSXL, SKOS) for name in lineage)])

    def relates_labels(self, iri: str) -> bool:
        return names_translation(iri) or SKOSXL + "labelRelation" in self._lineage(iri)

    def is_link(self, iri: str) -> bool:
        """Whether the statements of this property are needed, although they hold no text."""
        if iri in _LINKS or is_part_of(iri) or self.relates_labels(iri):
            return True
        return self.membership and (iri in MEMBER_OF or iri in HAS_MEMBER)

    def _lineage(self, iri: str) -> list[str]:
        return reachable([iri], self.supers)


def reachable(starts: Iterable[str], edges: Mapping[str, Iterable[str]]) -> list[str]:
    """The starts and all that they lead to, nearest first."""
    found = list(starts)
    seen = set(found)
    for node in found:
        if node in edges:
            new = sorted(set(edges[node]) - seen)
            seen.update(new)
            found += new
    return found
