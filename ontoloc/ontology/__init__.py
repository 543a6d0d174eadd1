"""Reading vocabularies in any syntax, and writing labels back into their own bytes."""

from ontoloc.ontology.additions import Addition, Provenance
from ontoloc.ontology.counts import Counts, Skip
from ontoloc.ontology.document import Document
from ontoloc.ontology.earlier import Earlier, Written, read_output
from ontoloc.ontology.graphs import add_to, read_graph
from ontoloc.ontology.options import ReadOptions
from ontoloc.ontology.patch import Correction, sparql_patch
from ontoloc.ontology.reading import read_document, read_vocabulary
from ontoloc.ontology.syntaxes import SUFFIXES
from ontoloc.ontology.writing import write_document

__all__ = [
    "SUFFIXES",
    "Addition",
    "Correction",
    "Counts",
    "Document",
    "Earlier",
    "Provenance",
    "ReadOptions",
    "Skip",
    "Written",
    "add_to",
    "read_document",
    "read_graph",
    "read_output",
    "read_vocabulary",
    "sparql_patch",
    "write_document",
]
