"""Whole runs with the real model, through the Python API."""

import shutil

import ctranslate2
import owlready2
import pyshacl
import pytest
import rdflib

import ontoloc
from ontoloc.ledger import State
from tests.training import toy

SKOS_RULES = """
@prefix sh: <http://www.w3.org/ns/shacl#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
[] a sh:NodeShape ; sh:targetSubjectsOf skos:prefLabel ;
   sh:property [ sh:path skos:prefLabel ; sh:uniqueLang true ; sh:disjoint skos:altLabel, skos:hiddenLabel ] ,
               [ sh:path skos:altLabel ; sh:disjoint skos:hiddenLabel ] .
"""
GRAPH = """
<http://example.org/a> <http://www.w3.org/2000/01/rdf-schema#label> "Ecology"@en .
<http://example.org/b> <http://www.w3.org/2000/01/rdf-schema#label> "Water"@en, "Wasser"@de .
"""


@pytest.fixture(scope="module")
def translator():
    return ontoloc.Translator("google-t5/t5-small")


@pytest.fixture(scope="module")
def fast():
    return ontoloc.Translator("google-t5/t5-small", fast=True)


def keeps_skos_rules(graph):
    return pyshacl.validate(graph, shacl_graph=rdflib.Graph().parse(data=SKOS_RULES))[0]


def test_an_example_is_covered_validly_and_reproducibly(translator, examples, tmp_path):
    source = shutil.copy(examples / "environment.ttl", tmp_path)
    result = translator.translate(source, "de")
    german = result.languages["de"]
    assert (german.status.coverage, german.model) == (100, "google-t5/t5-small")
    output = rdflib.Graph().parse(result.output)
    assert not rdflib.Graph().parse(source) - output
    assert keeps_skos_rules(output)
    again = translator.translate(source, "de", output=tmp_path / "again.ttl")
    assert again.output.read_bytes() == result.output.read_bytes()


def test_a_branch_of_stw_keeps_the_skos_rules(translator, data, tmp_path):
    graph = rdflib.Graph().parse(data / "vocabularies" / "stw-skos.ttl")
    root = next(node for node, code in graph.subject_objects(rdflib.SKOS.notation) if str(code) == "N.01")
    branch = rdflib.Graph()
    for concept in graph.transitive_objects(root, rdflib.SKOS.narrower):
        triples = graph.triples((concept, None, None))
        branch += (triple for triple in triples if getattr(triple[2], "language", None) != "de")
    assert len(translator.translate_graph(branch, "de")) > 20
    assert keeps_skos_rules(branch)


@pytest.mark.parametrize(
    "name",
    ["conformance-standards.trig", "foaf.rdf", "food.owl", "iso37120.owx", "oeo-social.omn", "pizza.owl"],
)
def test_published_files_are_covered(fast, data, tmp_path, name):
    result = fast.translate(data / "forms" / name, "de", output=tmp_path / name)
    assert result.languages["de"].status.coverage > 99


def test_a_graph_gets_its_labels(translator):
    graph = rdflib.Graph().parse(data=GRAPH)
    (row,) = translator.translate_graph(graph, "de")
    assert (row.text, row.state) == ("Ökologie", State.PROPOSED)
    assert rdflib.Literal("Ökologie", "de") in set(graph.objects())


def test_a_graph_can_have_a_ledger(translator, tmp_path):
    ledger = tmp_path / "g.de.babelon.tsv"
    translator.translate_graph(rdflib.Graph().parse(data=GRAPH), "de", ledger=ledger)
    ledger.write_text(ledger.read_text("utf-8").replace("Ökologie", "Umweltkunde"), "utf-8")
    graph = rdflib.Graph().parse(data=GRAPH)
    translator.translate_graph(graph, "de", ledger=ledger)
    assert rdflib.Literal("Umweltkunde", "de") in set(graph.objects())


def test_an_owlready2_ontology_gets_its_labels(translator):
    ontology = owlready2.World().get_ontology("http://example.org/o#")
    with ontology:
        ecology = type("Ecology", (owlready2.Thing,), {})
    ecology.label = [owlready2.locstr("Ecology", "en")]
    translator.translate_graph(ontology, "de")
    assert ecology.label.de == ["Ökologie"]


def test_the_model_loads_once(monkeypatch):
    loaded, load = [], ctranslate2.Translator
    monkeypatch.setattr(
        ctranslate2, "Translator", lambda *args, **named: loaded.append(args) or load(*args, **named)
    )
    translator = ontoloc.Translator("google-t5/t5-small")
    for _ in range(2):
        translator.translate_graph(rdflib.Graph().parse(data=GRAPH), "de")
    assert len(loaded) == 1


def test_evaluate_compares_with_the_hidden_translations(translator, tmp_path):
    (tmp_path / "pairs.tsv").write_text("en\tde\nEcology\tÖkologie\nWater\tZiegel\n", "utf-8")
    assert translator.evaluate(tmp_path / "pairs.tsv", "de").overall.scores.exact == 50


def test_a_model_trained_through_the_api_translates(tmp_path):
    (tmp_path / "base").mkdir()
    settings = toy.settings(toy.untrained("t5", tmp_path / "base"), epochs=2)
    ontoloc.train(toy.write_table(tmp_path / "pairs.tsv"), "de", tmp_path / "model", settings=settings)
    graph = rdflib.Graph().add((rdflib.URIRef("urn:a"), rdflib.RDFS.label, rdflib.Literal("new word", "en")))
    (row,) = ontoloc.Translator(tmp_path / "model").translate_graph(graph, "de")
    assert "model" in row.translator
