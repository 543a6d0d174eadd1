"""Vocabularies as their publishers wrote them."""

import zipfile

import pytest
import rdflib
from pyshacl import validate

from ontoloc.errors import InputError
from ontoloc.ontology import read_document, read_output, write_document
from tests.ontology.oracle import statements
from tests.ontology.samples import SKOS, made_up, only_inserts

FILES = {
    "forms/conformance-standards.trig": ("trig", 2),
    "forms/dcat3.jsonld": ("jsonld", 51),
    "forms/dcat3.ttl": ("ttl", 51),
    "forms/foaf.rdf": ("rdf", 76),
    "forms/food.owl": ("rdf", 112),
    "forms/iso37120.owx": ("owx", 118),
    "forms/oaei-101-latin1.rdf": ("rdf", 153),
    "forms/oeo-social.omn": ("omn", 143),
    "forms/pizza.owl": ("rdf", 112),
    "forms/schema.nq": ("nq", 2970),
    "forms/symp-edit.ofn": ("ofn", 1139),
    "forms/symp.owl": ("rdf", 1139),
    "vocabularies/gemet-en.rdf": ("rdf", 5520),
}


def write(path, folder, labels_only=False):
    document = read_document(path)
    additions = made_up(document, "tlh")
    output = folder / document.output_path(["tlh"], labels_only).name
    write_document(document, additions, output, labels_only=labels_only)
    return document, {(addition.subject, addition.text) for addition in additions}, output


def in_klingon(found):
    return {(str(quad[0]), str(quad[2])) for quad in found if getattr(quad[2], "language", None) == "tlh"}


@pytest.mark.parametrize("name", FILES)
def test_another_parser_finds_the_input_and_the_new_labels(data, tmp_path, name):
    syntax, count = FILES[name]
    _, added, output = write(data / name, tmp_path)
    before, after = (statements(path.read_bytes(), syntax) for path in (data / name, output))
    assert before <= after
    assert (len(added), in_klingon(after - before)) == (count, added)
    assert len(after - before) >= count
    assert only_inserts((data / name).read_bytes(), output.read_bytes())


def test_obo_gives_the_labels_of_its_owl_edition(data, tmp_path):
    _, _, output = write(data / "forms/symp.obo", tmp_path, labels_only=True)
    from_obo = in_klingon(statements(output.read_bytes(), "rdf"))
    assert from_obo == write(data / "forms/symp.owl", tmp_path)[1]


def test_the_broken_file_is_refused_with_its_line(data):
    with pytest.raises(InputError, match="line 2064"):
        read_document(data / "forms/mop-iaml-broken.ttl")


def test_thesoz_gains_linked_skos_xl_labels_in_its_archive(data, tmp_path):
    path = data / "vocabularies/thesoz_0_93.zip"
    document, added, output = write(path, tmp_path)
    assert document.counts.orphans["en"] == 2975
    with zipfile.ZipFile(path) as before, zipfile.ZipFile(output) as after:
        old, new = (archive.read("thesoz_0_93.ttl") for archive in (before, after))
    assert new.startswith(old)
    assert new[len(old) :].count(b"thesoz:hasTranslation") > 7000
    assert {(label.subject, label.text) for label in read_output(document, output, ["tlh"]).labels} == added


SHAPES = f"""@prefix sh: <http://www.w3.org/ns/shacl#> . @prefix skos: <{SKOS}> .
[] a sh:NodeShape ; sh:targetSubjectsOf skos:prefLabel ;
    sh:property [ sh:path skos:prefLabel ; sh:uniqueLang true ;
        sh:disjoint skos:altLabel, skos:hiddenLabel ] ."""


def test_stw_stays_valid_skos(data, tmp_path):
    _, added, output = write(data / "vocabularies/stw-skos.ttl", tmp_path)
    graph = rdflib.Graph().parse(output)
    assert in_klingon(graph) == added
    conforms, _, report = validate(graph, shacl_graph=rdflib.Graph().parse(data=SHAPES), inplace=True)
    assert conforms, report
