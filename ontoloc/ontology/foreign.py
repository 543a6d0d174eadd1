"""Terms that a file repeats from well-known vocabularies, which are not its own to translate."""

from collections import Counter
from collections.abc import Collection

from ontoloc.ontology.names import DC, DCTERMS, OBO, OBO_IN_OWL, OWL, RDF, RDFS, SKOS, SKOSXL, XSD, split

_WELL_KNOWN = (
    *(namespace[:-1] for namespace in (RDF, RDFS, OWL, XSD, SKOS, SKOSXL, DC, DCTERMS, OBO_IN_OWL)),
    *(OBO + prefix for prefix in ("BFO_", "IAO_", "OMO_", "RO_")),
    "http://creativecommons.org/ns",
    "http://purl.org/dc/dcam/",
    "http://purl.org/dc/dcmitype/",
    "http://purl.org/iso25964/skos-thes",
    "http://purl.org/vocab/vann/",
    "http://rdfs.org/ns/void",
    "http://schema.org/",
    "https://schema.org/",
    "http://www.w3.org/2003/01/geo/wgs84_pos",
    "http://www.w3.org/2003/06/sw-vocab-status/ns",
    "http://www.w3.org/2006/time",
    "http://www.w3.org/2006/vcard/ns",
    "http://www.w3.org/ns/adms",
    "http://www.w3.org/ns/dcat",
    "http://www.w3.org/ns/org",
    "http://www.w3.org/ns/prov",
    "http://www.w3.org/ns/shacl",
    "http://xmlns.com/foaf/0.1/",
    "http://xmlns.com/wot/0.1/",
)
_OWNER_RATIO = 5


def foreign_terms(described: Collection[str], labelled: Collection[str]) -> set[str]:
    """The well-known terms, except those of a vocabulary that this file is, such as FOAF itself."""
    homes = {
        iri: next(filter(iri.startswith, _WELL_KNOWN)) for iri in described if iri.startswith(_WELL_KNOWN)
    }
    sizes = Counter(home for iri, home in homes.items() if iri in labelled)
    others = len(labelled) - sizes.total() or len(described) - len(homes)
    own = [home for home, size in sizes.most_common(1) if size > _OWNER_RATIO * others]
    return {iri for iri, home in homes.items() if home not in own}


def mere_mentions(bare: set[str], everything: set[str]) -> set[str]:
    """The entities that are only declared, in a namespace of which the file says nothing more."""
    if not bare or bare == everything:
        return set()
    sizes = Counter(split(iri)[0] for iri in everything)
    home = {split(iri)[0] for iri in everything - bare} | {max(sorted(sizes), key=sizes.__getitem__)}
    return {iri for iri in bare if split(iri)[0] not in home}
