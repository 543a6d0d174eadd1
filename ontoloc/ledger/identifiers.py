"""CURIEs that mean the same in every ledger, whatever prefixes the vocabulary declares."""

import re
from functools import lru_cache

OBO = "http://purl.obolibrary.org/obo/"
# Part of the format: adding a prefix would change the meaning of stored ledgers.
_NAMESPACES = {
    "dcterms": "http://purl.org/dc/terms/",
    "oboInOwl": "http://www.geneontology.org/formats/oboInOwl#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "skosxl": "http://www.w3.org/2008/05/skos-xl#",
}
_PREFIXES = {namespace: prefix for prefix, namespace in _NAMESPACES.items()}
_KNOWN_IRI = re.compile(f"({'|'.join(map(re.escape, _PREFIXES))})([A-Za-z]+)")
_OBO_IRI = re.compile(re.escape(OBO) + r"([A-Z][A-Za-z]*)_([0-9]+)")
_OBO_CURIE = re.compile(r"([A-Z][A-Za-z]*):([0-9]+)")


@lru_cache(maxsize=256)
def compact(iri: str) -> str:
    if match := _KNOWN_IRI.fullmatch(iri):
        return f"{_PREFIXES[match[1]]}:{match[2]}"
    if match := _OBO_IRI.fullmatch(iri):
        return f"{match[1]}:{match[2]}"
    return iri if expand(iri) == iri and iri[:1] not in "=+-@" else f"<{iri}>"


@lru_cache(maxsize=256)
def expand(identifier: str) -> str:
    prefix, _, name = identifier.partition(":")
    if prefix in _NAMESPACES:
        return _NAMESPACES[prefix] + name
    if _OBO_CURIE.fullmatch(identifier):
        return f"{OBO}{prefix}_{name}"
    return identifier[1:-1] if identifier.startswith("<") and identifier.endswith(">") else identifier
