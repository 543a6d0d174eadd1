"""The rules of writing, over generated graphs, all syntaxes and awkward text."""

import pyhornedowl
import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import OWL, RDF, RDFS, SKOS, Literal, URIRef

from ontoloc.ontology import Addition, read_document, read_output, write_document
from tests.ontology.oracle import gained
from tests.ontology.samples import EX, SAMPLES, SKOSXL, only_inserts, save

XL = rdflib.Namespace(SKOSXL)
GRAPH = URIRef(EX + "graph")
AWKWARD = [
    '"',
    '"""',
    "'",
    "\\",
    "\\n",
    "\n",
    "\r",
    "\t",
    " ",
    "<a>",
    "&amp;",
    "]]>",
    "-->",
    ")",
    "#",
    "@de",
    "ß",
]
AWKWARD += ["عربي", "😀", "\u2028", "\x85", "# ontoloc: end", "\n# ontoloc: end\n", "</rdf:RDF>", "{", "%s"]
texts = st.lists(st.sampled_from(AWKWARD) | st.characters(categories=["L", "N", "P", "S"]), max_size=4).map(
    lambda parts: "".join(parts) + "x"
)
concepts = st.fixed_dictionaries(
    {
        "name": st.sampled_from(["c", "ü", "1", "a.b.", "a/b", "x?y=1&z=", "a%20b", "(q)"]),
        "form": st.sampled_from(["skos", "rdfs", "xl", "both"]),
        "tag": st.sampled_from(["en", "en-GB", None]),
        "translations": st.lists(texts, min_size=1, max_size=3, unique=True),
        "parents": st.sets(st.integers(0, 3), max_size=2),
    }
)
_RDFLIB = {"ttl": "turtle", "trig": "trig", "nt": "nt", "nq": "nquads", "rdf": "xml", "jsonld": "json-ld"}


def labels(form, place):
    """The plain and the SKOS-XL property of a concept's first or further label."""
    name = "altLabel" if place else "prefLabel"
    plain = {"skos": SKOS[name], "both": SKOS[name], "rdfs": RDFS.label}.get(form)
    return plain, XL[name] if form in ("xl", "both") else None


def serialise(described, suffix):
    dataset = rdflib.Dataset()
    graph = dataset.graph(GRAPH)
    for iri in (SKOS.prefLabel, SKOS.altLabel, XL.prefLabel, XL.altLabel, XL.literalForm):
        graph.add((iri, RDF.type, OWL.AnnotationProperty))
    iris = list(described)
    for number, (iri, concept) in enumerate(described.items()):
        graph.add((iri, RDF.type, OWL.Class))
        for parent in concept["parents"]:
            graph.add((iri, RDFS.subClassOf, iris[parent % len(iris)]))
        for place in range(len(concept["translations"])):
            plain, xl = labels(concept["form"], place)
            text, node = Literal(f"source {place}", concept["tag"]), URIRef(f"{EX}term{number}-{place}")
            if plain:
                graph.add((iri, plain, text))
            if xl:
                graph += [
                    (iri, xl, node),
                    (node, XL.literalForm, text),
                    (node, RDF.type, OWL.NamedIndividual),
                ]
    if suffix in _RDFLIB:
        return (dataset if suffix in ("nq", "trig") else graph).serialize(format=_RDFLIB[suffix])
    graph.add((URIRef(EX[:-1]), RDF.type, OWL.Ontology))
    return pyhornedowl.open_ontology_from_string(graph.serialize(format="xml"), "rdf").save_to_string(suffix)


@pytest.mark.parametrize("suffix", SAMPLES)
@settings(max_examples=25)
@given(generated=st.lists(concepts, min_size=1, max_size=4))
def test_exactly_the_intended_statements_are_inserted_once(tmp_path_factory, suffix, generated):
    folder = tmp_path_factory.mktemp("graph")
    described = {
        URIRef(f"{EX}{concept['name']}{number}"): concept for number, concept in enumerate(generated)
    }
    path = save(folder, f"zoo.{suffix}", serialise(described, suffix))
    document = read_document(path)
    additions = [
        Addition(
            concept.iri, label, described[URIRef(concept.iri)]["translations"][int(label.text[-1])], "pt-BR"
        )
        for concept, label in document.sources()
        if not label.derived
    ]
    write_document(document, additions, output := folder / f"out.{suffix}")
    assert only_inserts(path.read_bytes(), output.read_bytes())

    new = {quad for quad in gained(path, output, suffix) if quad[2] != OWL.NamedIndividual}
    assert {quad[3] for quad in new} == {GRAPH if suffix in ("nq", "trig") else None}
    forms = {subject: value for subject, predicate, value, _ in new if predicate == XL.literalForm}
    assert {quad[0] for quad in new if quad[1:3] == (RDF.type, XL.Label)} == forms.keys()
    assert {(s, p, forms.get(o, o)) for s, p, o, _ in new if s not in forms} == {
        (iri, predicate, Literal(text, "pt-BR"))
        for iri, concept in described.items()
        for place, text in enumerate(concept["translations"])
        for predicate in labels(concept["form"], place)
        if predicate
    }

    earlier = read_output(document, output, ["pt-BR"])
    assert sorted(label.text for label in earlier.labels) == sorted(new.text for new in additions)
    assert not earlier.edited
    first = output.read_bytes()
    for again in (document, read_document(output), read_document(output, reopen=["pt-BR"])):
        write_document(again, reversed(additions), output)
        assert output.read_bytes() == first
