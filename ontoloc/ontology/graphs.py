"""Vocabularies that are in memory, as an rdflib graph or an owlready2 ontology."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pyoxigraph import BlankNode, Literal, NamedNode

from ontoloc.ontology.additions import Addition, statements_for
from ontoloc.ontology.document import Document
from ontoloc.ontology.options import DEFAULTS, ReadOptions
from ontoloc.ontology.reading import read_sources
from ontoloc.ontology.source import Source
from ontoloc.ontology.syntaxes import TRIG
from ontoloc.ontology.syntaxes.turtle import as_quads
from ontoloc.progress import SILENT

if TYPE_CHECKING:
    from rdflib.term import Node

    Triple = tuple[Node, Node, Node]


def read_graph(graph: Any, options: ReadOptions = DEFAULTS) -> Document:
    """Read an ``rdflib.Graph``, an ``rdflib.Dataset`` or an owlready2 ontology."""
    if _is_owlready(graph):
        saved = io.BytesIO()
        graph.save(saved, format="ntriples")
        text = saved.getvalue()
    else:
        prefixes = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in graph.namespaces())
        text = (prefixes + graph.serialize(format="trig" if graph.context_aware else "nt")).encode()
    source = Source(Path("graph"), "graph", TRIG, text)
    # Only this function knows that the file is none, so it must not be searched for imports.
    return read_sources([source], replace(options, imports=False), SILENT)


def add_to(graph: Any, document: Document, additions: Iterable[Addition]) -> None:
    """Put the additions into what ``read_graph`` read."""
    if _is_owlready(graph):
        view = graph.world.as_rdflib_graph()
        blanks: dict[Node, Node] = {}
        with graph:
            for (subject, predicate, value), _ in _converted(document, additions):
                if type(subject).__name__ == "BNode":  # owlready2 numbers its blank nodes itself
                    subject = blanks.get(subject) or blanks.setdefault(subject, view.BNode())
                view.add((subject, predicate, value))
        return
    for triple, name in _converted(document, additions):
        (graph.get_context(name) if name and graph.context_aware else graph).add(triple)


def _is_owlready(graph: object) -> bool:
    return hasattr(graph, "world")


def _converted(document: Document, additions: Iterable[Addition]) -> Iterator[tuple[Triple, Node | None]]:
    import rdflib

    statements = statements_for(document, additions)
    tags = {statement.language.lower(): statement.language for statement in statements if statement.language}

    def term(node: Any) -> Node:
        if isinstance(node, Literal):
            return rdflib.Literal(node.value, lang=tags.get(node.language or ""))
        return rdflib.BNode(node.value) if isinstance(node, BlankNode) else rdflib.URIRef(node.value)

    for quad in as_quads(statements):
        name = term(quad.graph_name) if isinstance(quad.graph_name, NamedNode) else None
        yield (term(quad.subject), term(quad.predicate), term(quad.object)), name
