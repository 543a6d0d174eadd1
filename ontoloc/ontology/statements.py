"""New statements, and how two sets of statements are compared."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from pyoxigraph import BlankNode, DefaultGraph, NamedNode, Quad

from ontoloc.ontology.names import OWL, RDFS, TYPE


class Statement(NamedTuple):
    subject: str
    predicate: str
    value: str
    language: str | None = None  # None when the value is an IRI
    graph: str | None = None
    provenance: tuple[tuple[str, str], ...] = ()  # properties and plain texts that annotate the statement


class Entry(NamedTuple):
    """One form of one label in the block. Entries sort in the order in which they are written."""

    language: str
    subject: str
    rank: int
    property: str
    text: str
    node: str  # the SKOS-XL label, or empty
    statements: list[Statement]


def in_order(entries: Iterable[Entry]) -> list[Statement]:
    return [part for entry in sorted(entries, key=lambda entry: entry[:6]) for part in entry.statements]


AXIOM = OWL + "Axiom"
AXIOM_PARTS = (OWL + "annotatedSource", OWL + "annotatedProperty", OWL + "annotatedTarget")

# Editors and OWL parsers add and drop these of their own accord.
_IMPLIED = {
    NamedNode(iri)
    for iri in (OWL + "AnnotationProperty", OWL + "NamedIndividual", OWL + "Ontology", RDFS + "Datatype")
}
_TYPE = NamedNode(TYPE)
IMPLIED = 0  # the key of such a declaration


def keys(quads: Iterable[Quad]) -> list[int]:
    """A number for each statement, equal for equal statements however their blank nodes are named.

    A blank node is known by the statements that it is the subject of.
    """
    found: list[int] = []
    shapes: dict[object, set[int]] = defaultdict(set)
    with_blanks = []
    for quad in quads:
        subject, target, graph = quad.subject, quad.object, quad.graph_name
        if type(subject) is BlankNode or type(target) is BlankNode or type(graph) is BlankNode:
            ends = [node if type(node) is BlankNode else hash(node) for node in (subject, target)]
            place = hash(DefaultGraph() if type(graph) is BlankNode else graph)
            edge = hash((quad.predicate, place, 0 if type(target) is BlankNode else target))
            if type(subject) is BlankNode:
                shapes[subject].add(edge)
            with_blanks.append((len(found), ends))
            found.append(edge)
        elif type(target) is NamedNode and target in _IMPLIED and quad.predicate == _TYPE:
            found.append(IMPLIED)
        else:
            found.append(hash(quad))
    known = {node: hash(frozenset(edges)) for node, edges in shapes.items()}
    for place, ends in with_blanks:
        found[place] = hash((found[place], *(end if type(end) is int else known.get(end, 0) for end in ends)))
    return found


def key_set(quads: Iterable[Quad]) -> set[int]:
    return set(keys(quads)) - {IMPLIED}
