"""Insertion into files of every shape."""

import codecs
import gzip
import zipfile

import pytest
from rdflib import Literal, URIRef

from ontoloc.errors import OutputError
from ontoloc.ontology import Addition, Provenance, ReadOptions, read_document, read_output, write_document
from tests.ontology.oracle import gained, statements
from tests.ontology.samples import (
    EX,
    JSON_CONTEXT,
    JSON_NODES,
    NAMESPACES,
    OBO,
    OWL,
    PREFIXES,
    RDF,
    RDF_XML_BODY,
    RDFS,
    SAMPLES,
    SKOS,
    SKOSXL,
    made_up,
    only_inserts,
    read_turtle,
    save,
    translate,
)


def expected(graph=None, language="de"):
    return {
        (
            URIRef(EX + name),
            URIRef(RDFS + "label"),
            Literal(f"{language} {name}", language),
            graph and URIRef(graph),
        )
        for name in ("cat", "animal")
    }


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("suffix", SAMPLES)
def test_whole_lines_are_inserted_with_the_files_own_line_ends(tmp_path, suffix, newline):
    path = save(tmp_path, f"zoo.{suffix}", SAMPLES[suffix].replace("\n", newline))
    _, output = translate(path, "de-CH")
    assert gained(path, output, suffix) == expected(
        EX + "graph" if suffix in ("nq", "trig") else None, "de-CH"
    )
    lines = output.read_bytes().splitlines(keepends=True)
    assert only_inserts(path.read_bytes().splitlines(keepends=True), lines)
    assert {line[len(line.rstrip(b"\r\n")) :] for line in lines} == {newline.encode()}


def test_the_block_uses_the_files_own_prefixes(tmp_path):
    _, output = translate(save(tmp_path, "zoo.ttl", SAMPLES["ttl"]))
    block = output.read_text().removeprefix(SAMPLES["ttl"]).splitlines()
    assert block[0].startswith("# ontoloc: begin de ")
    assert block[1:] == [
        ':animal rdfs:label "de animal"@de .',
        ':cat rdfs:label "de cat"@de .',
        "# ontoloc: end",
    ]


_CAT = f"""<owl:Class {NAMESPACES} rdf:about="{EX}cat"><rdfs:label xml:lang="en">cat</rdfs:label>
<rdfs:subClassOf><owl:Class rdf:about="{EX}animal" rdfs:label="animal"/></rdfs:subClassOf></owl:Class>"""
_NESTED = (
    '"@id": "zoo:cat", "rdfs:label": "cat", "rdfs:subClassOf": {"@id": "zoo:animal", "rdfs:label": "animal"}'
)
_GRAPH_ALIAS = JSON_CONTEXT.replace("{", '{"nodes": "@graph", "@language": "fr", ')
SHAPES = {
    "no root.rdf": f'<?xml version="1.0"?>\n{_CAT}\n',
    "another prefix.rdf": SAMPLES["rdf"].replace("rdf:", "r:").replace("xmlns:rdf=", "xmlns:r="),
    "default namespace.rdf": f'<RDF xmlns="{RDF}">{_CAT}</RDF>',
    "inherited language.rdf": f'<rdf:RDF {NAMESPACES} xml:lang="en">'
    + RDF_XML_BODY.replace(' xml:lang="en"', "")
    + "</rdf:RDF >",
    "entities.rdf": f"<!DOCTYPE rdf:RDF [<!ENTITY z '{EX}'><!ENTITY c '&z;cat'>]><rdf:RDF {NAMESPACES}>"
    + RDF_XML_BODY.replace(EX + "cat", "&c;")
    + "</rdf:RDF>",
    "character data.rdf": SAMPLES["rdf"].replace(">cat<", ">c<![CDATA[a]]>t<"),
    "comments.rdf": SAMPLES["rdf"].replace(">cat<", ">c<!-- ? -->at<") + "<!-- </rdf:RDF> -->",
    "prefix changes.ttl": SAMPLES["ttl"] + "@prefix : <http://example.org/other#> . @prefix rdfs: <urn:x:> .",
    "base changes.ttl": f"""@base <{EX[:-1]}> . <#cat> <{RDFS}label> "cat" .
        <#animal> <{RDFS}label> "animal" . BASE <http://example.org/other/>""",
    "ends in a comment.ttl": SAMPLES["ttl"] + "# no line end",
    "one node.jsonld": f'{{"@context": {JSON_CONTEXT}, {_NESTED}}}',
    "array.jsonld": f'[{{"@context": {JSON_CONTEXT}, {_NESTED}}}]',
    "context last.jsonld": f'{{"@graph": {JSON_NODES}, "@context": {JSON_CONTEXT}}}',
    "graph of one node.jsonld": f'{{"@context": {JSON_CONTEXT}, "@graph": {{{_NESTED}}}}}',
    "alias.jsonld": f'{{"@context": {_GRAPH_ALIAS}, "nodes": {JSON_NODES}}}',
    "one line.ofn": SAMPLES["ofn"].replace("\n", " "),
    "prefixed.owx": SAMPLES["owx"]
    .replace("<", "<o:")
    .replace("<o:/", "</o:")
    .replace("<o:?", "<?")
    .replace("xmlns=", "xmlns:o="),
}


@pytest.mark.parametrize("name", SHAPES)
def test_files_of_unusual_shape(tmp_path, name):
    path = save(tmp_path, name, SHAPES[name])
    document, output = translate(path)
    assert gained(path, output, path.suffix[1:]) == expected()
    assert only_inserts(path.read_bytes(), output.read_bytes())
    earlier = read_output(document, output, ["de"])
    assert (len(earlier.labels), earlier.edited) == (2, False)


def test_a_named_graph_at_the_top_of_json_ld(tmp_path):
    text = f'{{"@context": {JSON_CONTEXT}, "@id": "zoo:graph", "@graph": {JSON_NODES}}}'
    path = save(tmp_path, "zoo.jsonld", text)
    assert gained(path, translate(path)[1], "jsonld") == expected(EX + "graph")


@pytest.mark.parametrize(
    "reference", ["#cat", "cat", "", "../up/cat#x", "/cat", "a/b/", "a//b", "./", "./a:b"]
)
def test_iris_that_are_relative_to_the_file_stay_so(tmp_path, reference):
    path = save(tmp_path, "zoo.ttl", f'<{reference}> <{RDFS}label> "cat" .\n')
    [(subject, *_)] = statements(path.read_bytes(), "ttl")
    assert [quad[0] for quad in gained(path, translate(path)[1], "ttl")] == [subject]


@pytest.mark.parametrize(
    ("encoding", "mark"),
    [
        ("iso-8859-1", b""),
        ("windows-1252", b""),
        ("utf-8", codecs.BOM_UTF8),
        ("utf-16-le", codecs.BOM_UTF16_LE),
    ],
)
def test_the_encoding_is_kept(tmp_path, encoding, mark):
    text = (
        SAMPLES["rdf"]
        .replace("?>", f' encoding="{encoding.removesuffix("-le")}"?>')
        .replace(">cat<", ">café<")
    )
    path = save(tmp_path, "zoo.rdf", mark + text.encode(encoding))
    document = read_document(path)
    additions = [new._replace(text=new.text + " Ω") for new in made_up(document)]
    write_document(document, additions, output := tmp_path / "out.rdf")
    assert {str(quad[2]) for quad in gained(path, output, "rdf")} == {"de café Ω", "de animal Ω"}
    assert only_inserts(path.read_bytes(), output.read_bytes())


def test_an_iri_that_the_standard_forbids_gets_its_label_all_the_same(tmp_path):
    _, output = translate(save(tmp_path, "zoo.ttl", f'<{EX}a b\\u003E> <{RDFS}label> "cat" .'))
    assert read_document(output).vocabulary.concepts[EX + "a b>"].name("de") == "de cat"


def test_packed_files_come_out_packed(tmp_path):
    plain = translate(save(tmp_path, "zoo.ttl", SAMPLES["ttl"]))[1].read_bytes()
    document, output = translate(save(tmp_path, "zoo.ttl.gz", gzip.compress(SAMPLES["ttl"].encode())))
    assert (output.name, gzip.decompress(output.read_bytes())) == ("zoo.de.ttl.gz", plain)
    write_document(document, made_up(document), tmp_path / "unpacked.ttl")
    assert (tmp_path / "unpacked.ttl").read_bytes() == plain

    with zipfile.ZipFile(tmp_path / "zoo_1.2.zip", "w") as archive:
        archive.writestr("zoo.ttl", SAMPLES["ttl"])
        archive.writestr("__MACOSX/._zoo.ttl", "")
        archive.writestr("LICENSE.txt", "terms of use")
    _, output = translate(tmp_path / "zoo_1.2.zip")
    with zipfile.ZipFile(output) as archive:
        assert (output.name, archive.read("zoo.ttl")) == ("zoo_1.2.de.zip", plain)
        assert archive.read("LICENSE.txt") == b"terms of use"


XL = """:cat skos:prefLabel "cat"@en ; xl:prefLabel :cat-en, :cat-fr .
:cat-en xl:literalForm "cat"@en ; :isTranslationOf :cat-fr ; :sameMeaning :cat-fr ; :acronym :other .
:cat-fr xl:literalForm "chat"@fr ; :hasTranslation :cat-en .
:other xl:literalForm "C."@en .
:sameMeaning rdfs:subPropertyOf xl:labelRelation . :acronym rdfs:subPropertyOf xl:labelRelation .
"""


def test_skos_xl_is_mirrored_with_its_translation_links_and_a_stable_iri(tmp_path):
    document, nodes = read_turtle(tmp_path, XL), []
    for wording in ("Katze", "Hauskatze"):
        write_document(
            document, [made_up(document)[0]._replace(text=wording)], output := tmp_path / "out.ttl"
        )
        new = {tuple(map(str, quad[:3])) for quad in gained(document.path, output, "ttl")}
        [node] = [value for _, predicate, value in new if predicate == SKOSXL + "prefLabel"]
        nodes.append(node)
        assert new == {
            (EX + "cat", SKOS + "prefLabel", wording),
            (EX + "cat", SKOSXL + "prefLabel", node),
            (node, RDF + "type", SKOSXL + "Label"),
            (node, SKOSXL + "literalForm", wording),
            (node, EX + "isTranslationOf", EX + "cat-en"),
            (EX + "cat-en", EX + "hasTranslation", node),
            (EX + "cat-en", EX + "sameMeaning", node),
        }
    assert nodes[0] == nodes[1]


def test_skos_xl_in_an_owl_ontology_takes_the_declared_kinds_of_axiom(tmp_path):
    text = f"""Prefix(:=<{EX}>) Prefix(xl:=<{SKOSXL}>) Ontology(
Declaration(ObjectProperty(xl:prefLabel)) Declaration(DataProperty(xl:literalForm))
ObjectPropertyAssertion(xl:prefLabel :cat :term) DataPropertyAssertion(xl:literalForm :term "cat"@en)
)"""
    written = translate(save(tmp_path, "zoo.ofn", text))[1].read_text()
    assert [written.count(f"{kind}Assertion(") for kind in ("ObjectProperty", "DataProperty", "Class")] == [
        2,
        2,
        1,
    ]


@pytest.mark.parametrize(
    ("body", "iri"),
    [(':cat rdfs:label "cat" .', SKOS), (':cat xl:prefLabel [ xl:literalForm "cat" ] .', SKOSXL)],
)
def test_a_synonym_without_a_source_takes_the_form_of_the_name(tmp_path, body, iri):
    document = read_turtle(tmp_path, body)
    source = document.synonym_source(EX + "cat", "Mieze")
    write_document(document, [Addition(EX + "cat", source, "Miezi", "de")], output := tmp_path / "out.ttl")
    assert [label[1:3] for label in read_output(document, output, ["de"]).labels] == [
        (iri + "altLabel", "Miezi")
    ]


@pytest.mark.parametrize("suffix", SAMPLES)
def test_provenance_annotates_each_label(tmp_path, suffix):
    path = save(tmp_path, f"zoo.{suffix}", SAMPLES[suffix])
    document, output = translate(path, provenance=Provenance('a "model"', "CANDIDATE", confidence=0.5))
    new = {
        (str(predicate), value)
        for subject, predicate, value, _ in gained(path, output, suffix)
        if not subject
    }
    assert {
        (OWL + "annotatedTarget", Literal("de cat", "de")),
        (OWL + "annotatedSource", URIRef(EX + "cat")),
    } < new
    assert {str(value) for name, value in new if "babelon" in name} == {'a "model"', "CANDIDATE", "0.50"}
    assert not read_output(document, output, ["de"]).edited


@pytest.mark.parametrize("suffix", SAMPLES)
def test_labels_only(tmp_path, suffix):
    document, output = translate(save(tmp_path, f"zoo.{suffix}", SAMPLES[suffix]), labels_only=True)
    found = statements(output.read_bytes(), "rdf" if output.suffix == ".owl" else suffix)
    labels = {quad for quad in found if quad[2] != URIRef(OWL + "Ontology")}
    assert labels == expected(EX + "graph" if suffix in ("nq", "trig") else None)
    earlier = read_output(document, output, ["de"], labels_only=True)
    assert (len(earlier.labels), earlier.edited) == (2, False)


def test_obo_gets_an_ontology_that_declares_its_properties(tmp_path):
    path = save(tmp_path, "zoo.obo", OBO)
    found = statements(translate(path, labels_only=True)[1].read_bytes(), "rdf")
    assert {str(quad[0]).rpartition("/")[2] for quad in found if str(quad[1]) == RDF + "type"} == {
        "de.owl",
        "oboInOwl#hasExactSynonym",
    }
    assert {str(quad[2]) for quad in found if isinstance(quad[2], Literal)} == {
        "de cat",
        "de house cat",
        "de animal",
    }
    with pytest.raises(OutputError, match="no language tags"):
        translate(path)


def test_labels_only_needs_iris_that_mean_the_same_in_another_file(tmp_path):
    with pytest.raises(OutputError, match="relative to the file"):
        translate(save(tmp_path, "zoo.ttl", f'<#cat> <{RDFS}label> "cat" .'), labels_only=True)


@pytest.mark.parametrize(
    ("existing", "fault"),
    [('skos:prefLabel "Katze"@de', "second preferred"), ('skos:altLabel "de cat"@de', "two kinds")],
)
def test_a_label_that_breaks_skos_is_refused(tmp_path, existing, fault):
    with pytest.raises(OutputError, match=fault):
        translate(save(tmp_path, "zoo.ttl", f'{PREFIXES}:cat skos:prefLabel "cat"@en ; {existing} .'))


def test_a_block_that_does_not_mean_what_it_should_is_never_written(tmp_path):
    # The context gives the block's key another meaning, which only parsing the result reveals.
    context = f'{{"rdfs": "{RDFS}", "name": "{RDFS}label", "rdfs:label": null}}'
    path = save(
        tmp_path, "zoo.jsonld", f'{{"@context": {context}, "@graph": [{{"@id": "{EX}cat", "name": "cat"}}]}}'
    )
    with pytest.raises(OutputError, match="nothing was written"):
        translate(path)
    assert list(tmp_path.iterdir()) == [path]


def test_a_label_never_lands_on_a_subject_that_only_looks_the_same(tmp_path):
    text = SAMPLES["jsonld"].replace(EX, "ht//x:broken/z#").replace("zoo:cat", "zoo:+cat")
    with pytest.raises(OutputError, match="nothing was written"):
        translate(save(tmp_path, "zoo.jsonld", text))


def test_a_character_that_xml_cannot_hold_is_refused(tmp_path):
    document = read_document(save(tmp_path, "zoo.rdf", SAMPLES["rdf"]))
    with pytest.raises(OutputError, match=r"U\+0007"):
        write_document(document, [made_up(document)[0]._replace(text="a\a")], tmp_path / "out.rdf")


def test_a_remote_context_is_supplied_as_a_file(tmp_path):
    context = save(tmp_path, "context.jsonld", f'{{"@context": {JSON_CONTEXT}}}')
    path = save(tmp_path, "zoo.jsonld", f'{{"@context": "urn:zoo:context", "@graph": {JSON_NODES}}}')
    options = ReadOptions(contexts={"urn:zoo:context": context})
    _, output = translate(path, options=options)
    assert read_document(output, options).vocabulary.concepts[EX + "cat"].name("de") == "de cat"


@pytest.mark.parametrize(
    ("base", "short"), [("zoo", "/cat"), ("zoo/", "cat"), ("zoo#", "cat"), ("zoo", "#cat")]
)
def test_owl_xml_appends_a_short_iri_to_the_base(tmp_path, base, short):
    text = SAMPLES["owx"].replace('base="http://example.org/zoo"', f'base="http://example.org/{base}"')
    document, output = translate(save(tmp_path, "zoo.owx", text.replace("#cat", short)))
    assert document.vocabulary.concepts[f"http://example.org/{base}{short}"].name("en") == "cat"
    assert (
        read_document(output).vocabulary.concepts[f"http://example.org/{base}{short}"].name("de") == "de cat"
    )


def test_manchester_syntax_does_not_make_an_individual_of_the_ontology(tmp_path):
    text = (
        f"Prefix: rdfs: <{RDFS}>\nOntology: <http://example.org/zoo>\n"
        'Annotations: rdfs:label "Zoo ontology"@en\n'
        'Class: <http://example.org/zoo#cat>\n    Annotations: rdfs:label "cat"@en\n'
    )
    path = save(tmp_path, "zoo.omn", text)
    document, output = translate(path)
    assert [quad[2] for quad in gained(path, output, "omn")] == [Literal("de cat", "de")]
    assert document.counts.skipped == {"ontology header": 1}


def test_a_language_tag_with_an_underscore_counts(tmp_path):
    text = SAMPLES["rdf"].replace('lang="en"', 'lang="en_US"')
    assert text != SAMPLES["rdf"]
    labels = [label for _, label in read_document(save(tmp_path, "zoo.rdf", text)).sources()]
    assert sorted((label.text, label.derived) for label in labels) == [("animal", False), ("cat", False)]
