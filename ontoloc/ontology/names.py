"""IRIs: the standard namespaces, CURIEs and relative references."""

import re
from collections.abc import Mapping

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOSXL = "http://www.w3.org/2008/05/skos-xl#"
DC = "http://purl.org/dc/elements/1.1/"
DCTERMS = "http://purl.org/dc/terms/"
OBO = "http://purl.obolibrary.org/obo/"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
BABELON = "https://w3id.org/babelon/"

TYPE = RDF + "type"
LITERAL_FORM = SKOSXL + "literalForm"

PREFIXES: Mapping[str, str] = {
    "rdf": RDF,
    "rdfs": RDFS,
    "owl": OWL,
    "skos": SKOS,
    "skosxl": SKOSXL,
    "dc": DC,
    "dcterms": DCTERMS,
    "obo": OBO,
    "oboInOwl": OBO_IN_OWL,
    "babelon": BABELON,
    "IAO": OBO + "IAO_",
}

# The base of a file that declares none. The file's real location would tie a ledger to one machine.
_NO_HOST = "local://file"
NO_BASE = _NO_HOST + "/_/_/_/document"

NOT_IN_IRI = re.compile(r'[\x00-\x20<>"{}|^`\\]')
_PLAIN_SEGMENT = re.compile(r"[^:/?#]+(?:[/?#]|\Z)")
# Narrower than any one syntax allows, so that all of them read it.
_SAFE_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*")


def is_blank(node: str) -> bool:
    """Whether this is a blank node's identifier. Every IRI has a scheme."""
    return ":" not in node


def split(iri: str) -> tuple[str, str]:
    """The namespace and the local name."""
    cut = (max(iri.rfind("#"), iri.rfind("/")) + 1) or (iri.rfind(":") + 1)
    return iri[:cut], iri[cut:]


def expand(name: str, prefixes: Mapping[str, str]) -> str:
    """The IRI that a user means by a CURIE or an IRI."""
    prefix, colon, local = name.partition(":")
    namespace = prefixes.get(prefix) or PREFIXES.get(prefix)
    return namespace + local if colon and namespace and not local.startswith("//") else name.strip("<>")


def relative(iri: str, base: str | None = NO_BASE) -> str:
    """An IRI as the file must spell it: what was relative to the file's location stays so."""
    if base is None or not iri.startswith(_NO_HOST + "/"):
        return iri
    if iri.partition("#")[0] == base:
        return iri.removeprefix(base)
    folder, steps = base.rpartition("/")[0], ""
    while folder.startswith(_NO_HOST + "/_"):
        if iri.startswith(folder + "/"):
            rest = iri.removeprefix(folder + "/")
            return (steps or ("" if _PLAIN_SEGMENT.match(rest) else "./")) + rest
        folder, steps = folder.rpartition("/")[0], steps + "../"
    return iri.removeprefix(_NO_HOST)


class Spelling(dict[str, str]):
    """IRIs as Turtle and the OWL text syntaxes write them, with a file's own prefixes."""

    def __init__(self, prefixes: Mapping[str, str], base: str | None = NO_BASE) -> None:
        self._prefixes = {namespace: name for name, namespace in sorted(prefixes.items())}
        self._base = base

    def curie(self, iri: str) -> str | None:
        if not self._prefixes:
            return None
        namespace, local = split(iri)
        if namespace in self._prefixes and _SAFE_NAME.fullmatch(local):
            return f"{self._prefixes[namespace]}:{local}"
        return None

    def __missing__(self, iri: str) -> str:
        spelled = self.curie(iri) or f"<{NOT_IN_IRI.sub(_escape, relative(iri, self._base))}>"
        self[iri] = spelled
        return spelled


def _escape(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04X}"
