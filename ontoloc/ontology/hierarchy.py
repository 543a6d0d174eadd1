"""What kind of thing each subject is, and what lies above it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ontoloc.ontology import properties as p
from ontoloc.ontology.facts import Facts
from ontoloc.ontology.names import OBO_IN_OWL, OWL, RDF, RDFS, SKOS, SKOSXL, is_blank
from ontoloc.ontology.properties import reachable

_CLASSES = (OWL + "Class", RDFS + "Class")
_PROPERTIES = ("Object", "Datatype", "Annotation", "Transitive", "Symmetric", "Functional")
_ENTITIES = (
    *_CLASSES,
    *(f"{OWL}{name}Property" for name in _PROPERTIES),
    RDF + "Property",
    OWL + "NamedIndividual",
    OWL + "Thing",
)


class Hierarchy:
    def __init__(self, files: Sequence[Facts]) -> None:
        self._files = files
        subclasses = _grouped((parent, child) for child, parent in self._pairs(p.SUBCLASS))
        concept_classes = reachable([SKOS + "Concept"], subclasses)
        label_classes = reachable([SKOSXL + "Label"], subclasses)
        classes = self.instances(*_CLASSES)
        self._own_classes = classes - {*concept_classes, *label_classes, *_ENTITIES}
        self._entity_types = {*_ENTITIES, *concept_classes, *self._own_classes}
        self._labels = self.instances(*label_classes)
        self.concepts = self.instances(*concept_classes)
        self.parents = _grouped(pair for pair in self._upward(classes) if pair[0] != pair[1])
        matches = list(self._pairs(p.EXACT_MATCH))
        self.matches = _grouped([*matches, *((b, a) for a, b in matches)])
        self.replaced_by = _grouped(self._pairs(*p.REPLACED_BY))
        self.deprecated = {
            *(subject for subject, value in self._pairs(p.DEPRECATED) if value.lower() in ("true", "1")),
            *self.instances(OWL + "DeprecatedClass", OWL + "DeprecatedProperty"),
            *subclasses.get(OBO_IN_OWL + "ObsoleteClass", ()),
        }

    def instances(self, *classes: str) -> set[str]:
        return set().union(*(facts.instances.get(iri, ()) for facts in self._files for iri in classes))

    def entities(self, facts: Facts) -> set[str]:
        """The classes, properties, individuals and concepts that one file declares."""
        declared = (nodes for iri, nodes in facts.instances.items() if iri in self._entity_types)
        return set().union(*declared) - self._labels

    def branch(self, root: str) -> set[str]:
        members = [(group, member) for member, group in self._pairs(*p.MEMBER_OF)]
        children = [(parent, child) for child, parents in self.parents.items() for parent in parents]
        return set(reachable([root], _grouped([*members, *self._pairs(*p.HAS_MEMBER), *children])))

    def _pairs(self, *properties: str) -> Iterator[tuple[str, str]]:
        for facts in self._files:
            yield from facts.pairs(*properties)

    def _upward(self, classes: set[str]) -> Iterator[tuple[str, str]]:
        part_of = {iri for facts in self._files for iri in facts.links if p.is_part_of(iri)}
        yield from self._pairs(*p.UPWARD, *part_of)
        yield from ((child, parent) for parent, child in self._pairs(*p.DOWNWARD))
        parts = {node for node, iri in self._pairs(p.ON_PROPERTY) if p.is_part_of(iri)}
        wholes = {node: whole for node, whole in self._pairs(p.SOME_VALUES) if node in parts}
        yield from ((part, wholes[node]) for part, node in self._pairs(p.SUBCLASS) if node in wholes)
        for facts in self._files:
            for iri in self._own_classes & facts.instances.keys():
                individuals = set(facts.instances[iri]) - self.concepts - classes
                yield from ((individual, iri) for individual in individuals)


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    groups = defaultdict(set)
    for key, value in pairs:
        if not is_blank(value):
            groups[key].add(value)
    return {key: tuple(sorted(values)) for key, values in groups.items()}
