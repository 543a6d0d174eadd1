"""Reading a file with parsers that had no part in writing it."""

import io

import pyhornedowl
import rdflib
from rdflib import BNode

_RDFLIB = {"ttl": "turtle", "trig": "trig", "nt": "nt", "nq": "nquads", "rdf": "xml", "jsonld": "json-ld"}


def statements(data, syntax):
    """Subject, predicate, object and named graph. All blank nodes are None."""
    if syntax not in _RDFLIB:
        ontology = pyhornedowl.open_ontology_from_string(data.decode(), syntax)
        data, syntax = ontology.save_to_string("nt").encode(), "nt"
    dataset = rdflib.Dataset()
    dataset.default_graph.parse(
        io.BytesIO(data), format=_RDFLIB[syntax], publicID="http://example.org/base/file"
    )
    default = dataset.default_graph.identifier
    return {
        (
            *(None if isinstance(term, BNode) else term for term in quad[:3]),
            None if quad[3] == default else quad[3],
        )
        for quad in dataset.quads()
    }


def gained(before, after, syntax):
    """The statements that the second file has beyond the first, having made sure that it lost none."""
    old, new = statements(before.read_bytes(), syntax), statements(after.read_bytes(), syntax)
    assert old <= new
    return new - old
