"""Bad files get one clear message, and no file makes the reader reach outside it."""

import gzip
import io
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from ontoloc import limits
from ontoloc.errors import InputError
from ontoloc.ontology import ReadOptions, read_document
from tests.ontology.samples import (
    EX,
    JSON_NODES,
    NAMESPACES,
    OBO,
    OWL,
    PREFIXES,
    RDF_XML_BODY,
    SAMPLES,
    save,
    source_texts,
    translate,
)


def zipped(**members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name.replace("_", "."), content)
    return packed.getvalue()


def with_doctype(declarations, text="cat"):
    body = RDF_XML_BODY.replace(">cat<", f">{text}<")
    return f"<!DOCTYPE r {declarations}>\n<rdf:RDF {NAMESPACES}>{body}</rdf:RDF>"


DEEP = 50_000
LAUGHS = [f'<!ENTITY e{n} "{f"&e{n - 1};" * 10 if n else "laugh"}">' for n in range(10)]
FAULTS = {
    "empty.ttl": (" \n", "is empty"),
    "prefixes.ttl": (PREFIXES, "holds no statements"),
    "page.rdf": ("<!DOCTYPE html>\n<html><body>404 Not Found</body></html>", "is a web page"),
    "pointer.owl": ("version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
    "other.rdf": ('<?xml version="1.0"?><Error><Code>Denied</Code></Error>', "root is <Error>"),
    "binary.owl": (bytes(range(128, 256)), "not UTF-8"),
    "latin.ttl": ((PREFIXES + ':c rdfs:label "café" .').encode("latin-1"), "line 6: is not UTF-8"),
    "encoding.rdf": ('<?xml version="1.0" encoding="runes"?><a/>', "unknown encoding"),
    "sixteen.rdf": ('<?xml version="1.0" encoding="UTF-16"?><a/> ', "not UTF-16"),
    "syntax.ttl": (PREFIXES + ":cat rdfs:label .", "line 6: cannot be read as Turtle"),
    "syntax.rdf": (SAMPLES["rdf"].replace("</rdfs:label>", "</label>", 1), "line 4: .* mismatched tag"),
    "syntax.jsonld": (SAMPLES["jsonld"].replace("]", ",]"), "line 7: cannot be read as JSON-LD"),
    "syntax.ofn": (SAMPLES["ofn"].replace("SubClassOf", "Under"), "line 6: .* expected one of"),
    "syntax.omn": (SAMPLES["omn"].replace(":cat", "x:cat"), "line 4: .* undefined prefix"),
    "syntax.obo": (OBO + "nonsense\n", "line 14: cannot be read as OBO"),
    "syntax.owx": (SAMPLES["owx"].replace("rdfs:label", "x:label"), "cannot be read as OWL/XML"),
    "cut.rdf": (SAMPLES["rdf"].partition("</rdf:RDF>")[0], "cut short"),
    "cut.ttl.gz": (gzip.compress(SAMPLES["ttl"].encode())[:-20], "cannot be unpacked"),
    "cut.zip": (zipped(zoo_ttl=SAMPLES["ttl"])[:-30], "cannot be unpacked"),
    "two.zip": (zipped(a_ttl="", b_rdf=""), r"holds 2 vocabulary files \(a.ttl, b.rdf\)"),
    "bomb.ttl.gz": (gzip.compress(b" " * 2**20) * 5000, "unpacks to more than"),
    "bomb.zip": (zipped(zoo_ttl=b" " * 2**25), "unpacks to more than"),
    "laughs.rdf": (with_doctype(f"[{''.join(LAUGHS)}]", "&e9;"), "expands to more than"),
    "backwards.rdf": (with_doctype(f"[{''.join(reversed(LAUGHS))}]", "&e9;"), "amplification"),
    "repeated.rdf": (with_doctype(f'[<!ENTITY e "{"x" * 90_000}">]', "&e;" * DEEP), "amplification"),
    "long.rdf": (with_doctype(f'[<!ENTITY e "{"x" * 150}">]', "&e;" * 150_000), "entities expand"),
    "deep.rdf": (
        f"<rdf:RDF {NAMESPACES}>{'<owl:a><owl:b>' * DEEP}{'</owl:b></owl:a>' * DEEP}</rdf:RDF>",
        "nested",
    ),
    "deep.owx": (f'<Ontology xmlns="{OWL}">{"<a>" * DEEP}{"</a>" * DEEP}</Ontology>', "nested"),
    "deep.jsonld": ('{"urn:p":' * DEEP + "1" + "}" * DEEP, "nested"),
    "deep.ttl": (PREFIXES + ":a :b " + "<<( :a :b " * DEEP + ":c" + " )>>" * DEEP + " .", "nested"),
    "deep.ofn": (f"Ontology(SubClassOf(<a:a> {'ObjectComplementOf(' * DEEP}<a:b>{')' * DEEP}))", "nested"),
    "deep.omn": (f"Ontology: Class: <a:a> SubClassOf: {'(' * DEEP}<a:b>{')' * DEEP}", "nested"),
    "chain.omn": (f"Ontology: Class: <a:a> SubClassOf: {'<a:p> some ' * DEEP}<a:b>", "nested"),
    "context.jsonld": (f'{{"@context": "urn:zoo", "@graph": {JSON_NODES}}}', "--context urn:zoo=FILE"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_bad_file_is_refused_by_name_and_cause(tmp_path, name):
    content, cause = FAULTS[name]
    with pytest.raises(InputError, match=cause) as refusal:
        read_document(save(tmp_path, name, content))
    assert str(refusal.value).startswith(str(tmp_path / name))


@pytest.mark.parametrize("suffix", ["rdf", "jsonld", "owx", "ofn"])
def test_a_syntax_with_an_end_is_refused_wherever_it_is_cut(tmp_path, suffix):
    text = SAMPLES[suffix].partition("\n<!-- the end")[0].partition("\n# the end")[0].rstrip()
    for length in range(1, len(text), 3):
        with pytest.raises(InputError):
            read_document(save(tmp_path, f"zoo.{suffix}", text[:length]))


def test_a_missing_or_oversized_file_is_refused_unread(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="cannot be read: No such file"):
        read_document(tmp_path / "zoo.ttl")
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    with pytest.raises(InputError, match="larger than the limit"):
        read_document(save(tmp_path, "zoo.ttl", SAMPLES["ttl"]))


def test_brackets_in_labels_are_not_nesting(tmp_path):
    for suffix in ("ttl", "jsonld", "ofn", "omn"):
        text = "([{<<" * 300
        path = save(tmp_path, f"zoo.{suffix}", SAMPLES[suffix].replace('"cat"', f'"{text}"'))
        assert source_texts(read_document(path)) == [text, "animal"]


@pytest.fixture
def server():
    """The address of a server of our own, which must hear nothing."""
    heard = []

    class Listener(BaseHTTPRequestHandler):
        def handle(self):
            heard.append(self.client_address)

    with HTTPServer(("127.0.0.1", 0), Listener) as listening:
        threading.Thread(target=listening.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{listening.server_port}/remote"
        listening.shutdown()
    assert heard == []


@pytest.mark.parametrize("imports", [False, True])
def test_imports_and_doctypes_are_never_fetched(tmp_path, server, imports):
    files = {
        "zoo.ttl": SAMPLES["ttl"] + f":zoo owl:imports <{server}> .",
        "zoo.rdf": with_doctype(f'SYSTEM "{server}"'),
        "zoo.owx": SAMPLES["owx"].replace("<Declaration>", f"<Import>{server}</Import><Declaration>", 1),
        "zoo.ofn": SAMPLES["ofn"].replace("Declaration", f"Import(<{server}>) Declaration", 1),
        "zoo.omn": SAMPLES["omn"].replace("Class:", f"Import: <{server}>\nClass:", 1),
        "zoo.obo": OBO.replace("ontology:", f"import: {server}\nontology:"),
    }
    save(tmp_path, "catalog-v001.xml", f'<catalog><uri name="{server}" uri="{server}"/></catalog>')
    for name, text in files.items():
        document, _ = translate(
            save(tmp_path, name, text), options=ReadOptions(imports=imports), labels_only=True
        )
        assert "cat" in source_texts(document)


def test_entities_and_contexts_reach_no_server_and_no_other_file(tmp_path, server):
    secret = save(tmp_path, "secret.jsonld", f'{{"@context": {{"secret": "{EX}"}}}}')
    for address in (server, secret.as_uri(), secret.name):
        files = [
            ("a.rdf", with_doctype(f'[<!ENTITY e SYSTEM "{address}">]', "&e;"), "another file"),
            ("b.rdf", with_doctype(f'[<!ENTITY % e SYSTEM "{address}"> %e;]', "&f;"), "another file"),
            ("c.jsonld", f'{{"@context": ["{address}"], "@id": "urn:a"}}', "nothing is fetched"),
            ("d.jsonld", f'{{"@context": {{"@import": "{address}"}}}}', "nothing is fetched"),
            ("e.jsonld", f'{{"\\u0040context": "{address}"}}', "cannot be read as JSON-LD"),
        ]
        for name, text, cause in files:
            with pytest.raises(InputError, match=cause):
                read_document(save(tmp_path, name, text))


def test_a_python_module_that_an_ontology_names_is_not_imported(tmp_path, monkeypatch):
    save(tmp_path, "planted.py", "")
    monkeypatch.syspath_prepend(tmp_path)
    iri = "http://www.lesfleursdunormal.fr/static/_downloads/owlready_ontology.owl#python_module"
    annotation = f'<Annotation><AnnotationProperty IRI="{iri}"/><Literal>planted</Literal></Annotation>'
    translate(
        save(tmp_path, "zoo.owx", SAMPLES["owx"].replace("<Declaration>", annotation + "<Declaration>", 1))
    )
    assert "planted" not in sys.modules
