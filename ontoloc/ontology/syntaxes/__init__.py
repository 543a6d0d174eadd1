"""The syntaxes, and how a file's is recognised. Its content counts for more than its name."""

import re
from pathlib import Path, PurePath

from ontoloc.errors import InputError
from ontoloc.ontology.syntaxes.base import Parsed, Setting, Syntax
from ontoloc.ontology.syntaxes.functional import FUNCTIONAL
from ontoloc.ontology.syntaxes.jsonld import JSON_LD
from ontoloc.ontology.syntaxes.manchester import MANCHESTER
from ontoloc.ontology.syntaxes.obo import OBO_FORMAT
from ontoloc.ontology.syntaxes.owlxml import OWL_XML
from ontoloc.ontology.syntaxes.rdfxml import RDF_XML
from ontoloc.ontology.syntaxes.turtle import N_QUADS, N_TRIPLES, TRIG, TURTLE

__all__ = ["SUFFIXES", "TRIG", "Parsed", "Setting", "Syntax", "recognise"]

SUFFIXES = (
    *(".owl", ".rdf", ".rdfs", ".skos", ".xml", ".ttl", ".n3", ".nt", ".nq", ".trig"),
    *(".jsonld", ".json", ".owx", ".ofn", ".omn", ".obo"),
)

_PREAMBLE = re.compile(rb"(?:\s++|[#!][^\r\n]*+)*+")
_WEB_PAGE = re.compile(
    rb"(?:\s++|<\?.*?\?>|<!--.*?-->)*+<(?:!doctype\s+html|html|head|body)[\s>]", re.I | re.S
)
_XML = re.compile(rb"<[?!]|<[^\s<>/]+\s+[^\s<>=]+\s*=|<([\w.-]+)>.*</\1>", re.S)
_OWL_XML = re.compile(
    rb"(?:\s++|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>)*+<(?:\w+:)?Ontology\s"
    rb"(?![^>]*:about\s*=)",
    re.S,
)
_OPENINGS = (
    (re.compile(rb'\{\s*["}]|\[\s*(?:\{|\]\s*\Z)'), JSON_LD),
    (re.compile(rb"(?:Prefix|Ontology)\s*\("), FUNCTIONAL),
    (re.compile(rb"(?:Prefix|Ontology):\s"), MANCHESTER),
    (re.compile(rb"(?:format-version|data-version|ontology):\s|\[(?:Term|Typedef)\]"), OBO_FORMAT),
)
_TERM = rb'(?:<[^>\r\n]*+>|_:\S++|"(?:[^"\\\r\n]|\\.)*+"(?:@[\w-]++|\^\^<[^>\r\n]*+>)?)[ \t]*+'
_QUAD = re.compile(_TERM * 4 + rb"\.")
_BY_SUFFIX = {".nt": N_TRIPLES, ".nq": N_QUADS, ".trig": TRIG, ".obo": OBO_FORMAT}


def recognise(path: Path, name: str, text: bytes) -> Syntax:
    preamble = _PREAMBLE.match(text)
    start = preamble.end() if preamble else 0
    if _WEB_PAGE.match(text):
        raise InputError(path, "is a web page, not a vocabulary: the download may have failed")
    if text.startswith(b"version https://git-lfs"):
        raise InputError(path, "is a Git LFS pointer, not a vocabulary: fetch the file with git lfs pull")
    if _XML.match(text, start):
        return OWL_XML if _OWL_XML.match(text) else RDF_XML
    for opening, syntax in _OPENINGS:
        if opening.match(text, start):
            return syntax
    return _BY_SUFFIX.get(PurePath(name).suffix.lower(), N_QUADS if _QUAD.match(text, start) else TURTLE)
