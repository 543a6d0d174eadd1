"""Graphs in memory, and patches."""

import io

import owlready2
import pyoxigraph
import pytest
import rdflib
from rdflib import RDFS, Literal, URIRef

from ontoloc.ontology import Correction, Provenance, add_to, read_document, read_graph, sparql_patch
from tests.ontology.samples import EX, PREFIXES, SAMPLES, made_up, save, source_texts

CAT = (URIRef(EX + "cat"), RDFS.label, Literal("de-CH cat", "de-CH"))


def test_an_rdflib_graph_is_read_and_added_to():
    graph = rdflib.Graph().parse(data=SAMPLES["ttl"])
    document = read_graph(graph)
    assert source_texts(document) == ["animal", "cat"]
    assert CAT not in graph
    add_to(graph, document, made_up(document, "de-CH"))
    assert (CAT in graph, len(graph)) == (True, 7)


def test_a_dataset_gains_labels_in_the_right_graph():
    dataset = rdflib.Dataset()
    dataset.parse(data=SAMPLES["trig"], format="trig")
    document = read_graph(dataset)
    add_to(dataset, document, made_up(document, "de-CH"))
    assert CAT in dataset.graph(URIRef(EX + "graph"))


def test_an_owlready2_ontology_is_read_and_added_to():
    world = owlready2.World()
    ontology = world.get_ontology(EX).load(fileobj=io.BytesIO(SAMPLES["rdf"].encode()))
    assert ontology.cat.label.de == []
    document = read_graph(ontology)
    add_to(ontology, document, made_up(document, provenance=Provenance("model")))
    assert ontology.cat.label.de == ["de cat"]


TRANSLATED = """:graph { :cat skos:prefLabel "Kater"@de-CH, "Kater"@nl ; xl:prefLabel :term .
    :term a xl:Label ; xl:literalForm "Kater"@de-CH . }
:dog xl:prefLabel [ xl:literalForm "Kater"@de-CH ], [ xl:literalForm "dog"@en ] .
"""


def apply_with_oxigraph(text, patch):
    store = pyoxigraph.Store()
    store.load(text, pyoxigraph.RdfFormat.TRIG)
    store.update(patch)
    return store.dump(format=pyoxigraph.RdfFormat.N_QUADS)


def apply_with_rdflib(text, patch):
    dataset = rdflib.Dataset()
    dataset.parse(data=text, format="trig")
    dataset.update(patch)
    return dataset.serialize(format="nquads")


@pytest.mark.parametrize("apply", [apply_with_oxigraph, apply_with_rdflib])
@pytest.mark.parametrize("wording", ['Katze" } ; DROP ALL #\n\\u0041', ""])
def test_a_patch_corrects_or_deletes_every_form_of_a_label(tmp_path, apply, wording):
    document = read_document(save(tmp_path, "zoo.trig", PREFIXES + TRANSLATED))
    corrections = [
        Correction(iri, next(label for label in concept.labels if label.language == "de-ch"), wording)
        for iri, concept in document.vocabulary.concepts.items()
    ]
    patched = read_document(
        save(tmp_path, "zoo.nq", apply(PREFIXES + TRANSLATED, sparql_patch(document, corrections)))
    )
    expected = {
        iri: [
            label._replace(text=wording) if label.language == "de-ch" else label for label in concept.labels
        ]
        for iri, concept in document.vocabulary.concepts.items()
    }
    for iri, concept in patched.vocabulary.concepts.items():
        assert [label[:3] for label in concept.labels] == [label[:3] for label in expected[iri] if label.text]
    assert not patched.counts.orphans
