from dataclasses import replace

import pytest

from ontoloc.concepts import Pair
from ontoloc.errors import InputError
from ontoloc.ledger import Key, Ledger, Row, State, write_ledger
from ontoloc.ontology import Addition, read_document, write_document
from ontoloc.terminology import Entry, read_memory, read_terms

PREFIXES = "@prefix : <urn:x:> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n"
THESAURUS = f"""{PREFIXES}
:1 a skos:Concept; skos:prefLabel "river"@en, "Fluss"@de; skos:altLabel "stream"@en;
   skos:definition "Flowing water."@en; skos:broader :2 .
:2 a skos:Concept; skos:prefLabel "water"@en .
:3 a skos:Concept; skos:prefLabel "bank"@en .
"""


@pytest.fixture
def output(saved, tmp_path):
    """An output in which "water" is approved and "bank" is not."""
    document = read_document(saved("rivers.ttl", THESAURUS))
    wordings = {"water": ("Wasser", State.APPROVED), "bank": ("Bank", State.PROPOSED)}
    additions, rows = [], {}
    for concept, label in document.sources():
        if label.text in wordings:
            key = Key(concept.iri, label.property, label.text, "de")
            rows[key] = Row(key, "en", *wordings[label.text])
            additions.append(Addition(concept.iri, label, rows[key].text, "de"))
    write_document(document, additions, tmp_path / "rivers.de.ttl")
    write_ledger(tmp_path / "rivers.de.babelon.tsv", Ledger(rows))
    return tmp_path / "rivers.de.ttl", rows


def targets(path, source="en", target="de"):
    return sorted(entry.target for entry in read_terms(path, source, target))


def test_preferred_labels_are_paired(saved):
    entry = Entry("river", "Fluss", gloss="Flowing water.", concept="urn:x:1", parent="urn:x:2")
    assert list(read_terms(saved("rivers.ttl", THESAURUS), "en", "de")) == [entry]


def test_other_languages_are_named(saved):
    with pytest.raises(InputError, match="no terms in fr; its languages are de, en"):
        targets(saved("rivers.ttl", THESAURUS), target="fr")


def test_a_vocabulary_in_the_target_language_alone_lends_its_labels(saved):
    path = saved("de.ttl", PREFIXES + ':9 a skos:Concept; skos:prefLabel "Ufer"@de; skos:exactMatch :3 .')
    assert list(read_memory(path, "en", "de")) == [Pair("", "Ufer", "urn:x:9"), Pair("", "Ufer", "urn:x:3")]


def test_an_output_lends_only_approved_labels_in_either_direction(output):
    assert targets(output[0]) == ["Fluss", "Wasser"]
    assert targets(output[0], "de", "en") == ["river", "water"]


def test_the_ledger_tells_even_after_an_editor_dropped_the_marker(output):
    path = output[0]
    lines = path.read_text("utf-8").splitlines()
    path.write_text("\n".join(line for line in lines if not line.startswith("#")), "utf-8")
    assert targets(path) == ["Fluss", "Wasser"]


def test_an_output_that_is_older_than_its_ledger(output, tmp_path):
    newer = {key: replace(row, text="Neu") for key, row in output[1].items()}
    write_ledger(tmp_path / "rivers.de.babelon.tsv", Ledger(newer))
    assert targets(output[0]) == ["Fluss"]


def test_an_output_without_its_ledger_is_refused(output, tmp_path):
    (tmp_path / "rivers.de.babelon.tsv").unlink()
    with pytest.raises(InputError, match="put its ledger beside it"):
        targets(output[0])
