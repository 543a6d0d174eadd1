"""One pass over a file's statements that keeps only what labels need."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from pyoxigraph import Literal, NamedNode, Quad, Triple

from ontoloc.ontology.names import LITERAL_FORM, RDF, TYPE, XSD
from ontoloc.ontology.properties import SUBPROPERTY, Properties

Text = tuple[str, str, str, str | None]  # subject, text, language or "", named graph
_Keep = Callable[[Any], None]


class Facts:
    """Statements by property. A node is an IRI, or a blank node's identifier."""

    def __init__(self, quads: Iterable[Quad], properties: Properties) -> None:
        self.texts: dict[str, list[Text]] = {}
        self.links: dict[str, list[tuple[str, str]]] = {}
        self.instances: dict[str, list[str]] = defaultdict(list)
        self.statements = 0
        self._properties = properties
        self._predicates: list[str] = []

        # This runs once for each statement of the file, so it does as little as it can.
        keepers: dict[NamedNode, _Keep | None] = {}
        count = 0
        for count, quad in enumerate(quads, 1):  # noqa: B007
            try:
                keep = keepers[quad.predicate]
            except KeyError:
                keep = keepers[quad.predicate] = self._keeper(quad.predicate.value)
            if keep:
                keep(quad)
        self.statements = count

    def incomplete(self) -> bool:
        """Whether a property that was passed over has turned out to matter."""
        return any(
            self._holds_text(iri) != (iri in self.texts) or self._holds_link(iri) != (iri in self.links)
            for iri in self._predicates
        )

    def pairs(self, *properties: str) -> Iterator[tuple[str, str]]:
        for iri in properties:
            yield from self.links.get(iri, ())

    def _holds_text(self, iri: str) -> bool:
        kind = self._properties.kind(iri)
        return iri == LITERAL_FORM or (kind is not None and not kind.xl)

    def _holds_link(self, iri: str) -> bool:
        known = self._properties.kind(iri) is not None or self._properties.is_link(iri)
        return known and not self._holds_text(iri)

    def _keeper(self, iri: str) -> _Keep | None:
        if iri == TYPE:
            return self._keep_instance
        self._predicates.append(iri)
        if self._holds_text(iri):
            return _text_keeper(self.texts.setdefault(iri, []))
        if self._holds_link(iri):
            self.links[iri] = []
            return self._keep_subproperty if iri == SUBPROPERTY else _link_keeper(self.links[iri])
        return None

    def _keep_instance(self, quad: Any) -> None:
        target = quad.object
        if type(target) is NamedNode:
            self.instances[target.value].append(quad.subject.value)

    def _keep_subproperty(self, quad: Any) -> None:
        if type(quad.object) is NamedNode:
            self.links[SUBPROPERTY].append((quad.subject.value, quad.object.value))
            self._properties.supers[quad.subject.value].add(quad.object.value)


def text_of(term: object) -> tuple[str, str] | None:
    """The text and language of a literal that can be a label."""
    if type(term) is not Literal:
        return None
    if language := term.language:
        return term.value, language.lower()
    datatype = term.datatype.value
    if datatype == RDF + "PlainLiteral" and "@" in term.value:
        text, _, language = term.value.rpartition("@")
        return text, language.lower()
    return (term.value, "") if datatype in (XSD + "string", RDF + "PlainLiteral") else None


def graph_of(quad: Quad) -> str | None:
    graph = quad.graph_name
    return graph.value if type(graph) is NamedNode else None


def _text_keeper(texts: list[Text]) -> _Keep:
    def keep(quad: Any) -> None:
        if found := text_of(quad.object):
            texts.append((quad.subject.value, found[0], found[1], graph_of(quad)))

    return keep


def _link_keeper(links: list[tuple[str, str]]) -> _Keep:
    def keep(quad: Any) -> None:
        target = quad.object
        if type(target) is not Triple:
            links.append((quad.subject.value, target.value))

    return keep
