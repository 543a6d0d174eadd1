import gzip

import pytest

from ontoloc.concepts import Role
from ontoloc.errors import InputError, UsageError
from ontoloc.evaluation import read_dataset
from ontoloc.languages import covers
from ontoloc.ledger import Key, Ledger, Row, State, write_ledger
from ontoloc.ontology import Addition, read_document, write_document
from ontoloc.progress import Observer

SKOS = "http://www.w3.org/2004/02/skos/core#"
EX = "https://example.org/"
HEAD = f"@prefix skos: <{SKOS}> . @prefix : <{EX}> .\n"
THESAURUS = f"""{HEAD}
:river a skos:Concept ; skos:prefLabel "River"@en, "Fluss"@de ; skos:altLabel "Stream"@en, "Strom"@de .
:bank a skos:Concept ; skos:prefLabel "Bank"@en ; skos:altLabel "Riverside"@en ; skos:broader :river ;
    skos:definition "The edge of a river."@en .
:lake a skos:Concept ; skos:prefLabel "Lake"@en .
"""


def pairs(*paths):
    return {(pair.source, pair.target) for pair in read_dataset(paths, "en", "de").pairs}


def row(concept, source, text, state=State.APPROVED, link="prefLabel", **fields):
    return Row(Key(EX + concept, SKOS + link, source, "de"), "en", text, state, **fields)


def save(path, content):
    if isinstance(content, str):
        path.write_text(content, encoding="utf-8")
    else:
        write_ledger(path, Ledger({row.key: row for row in content}))
    return path


def test_no_target_label_is_left_where_the_translator_could_see_it(examples):
    dataset = read_dataset([examples / "environment.ttl"], "en", "de")
    concepts = dataset.context().vocabulary.concepts
    river = next(pair for pair in dataset.pairs if pair.source == "River")
    assert (len(dataset), river.target) == (78, "Fluss")
    assert [parent.name("en") for parent in dataset.vocabulary.parents(concepts[river.concept])] == [
        "Water body"
    ]
    assert not [
        label for concept in concepts.values() for label in concept.labels if covers("de", label.language)
    ]


def test_each_language_may_have_its_own_file(tmp_path):
    english = save(tmp_path / "en.ttl", HEAD + ':c1 a skos:Concept ; skos:prefLabel "Lake"@en-GB .')
    german = tmp_path / "de.ttl.gz"
    german.write_bytes(gzip.compress(f'{HEAD}:c1 skos:prefLabel "See"@de .'.encode()))
    assert pairs(english, german) == pairs(german, english) == {("Lake", "See")}


def test_a_table_gives_concepts_parents_and_only_its_allowed_terms(tmp_path):
    lines = ["iri;EN;DE;parent_iri;status", "urn:a;River;Fluss;;", "urn:b;Bank;Ufer;urn:a;"]
    lines += [
        "urn:b;Riverside;Flussufer;urn:a;",
        "urn:b;Bank;Bank;urn:a;forbidden",
        ";Lake;See;;",
        ";Lake;See;;",
    ]
    dataset = read_dataset([save(tmp_path / "pairs.csv", "\n".join(lines))], "en", "de")
    assert [pair.target for pair in dataset.pairs] == ["Fluss", "Ufer", "Flussufer", "See"]
    assert [request.role for request in dataset.requests()][1:3] == [Role.PREFERRED, Role.SYNONYM]
    assert dataset.vocabulary.concepts["urn:b"].parents == ("urn:a",)


def test_a_ledger_gives_the_labels_that_were_read_under_their_preferred_one(tmp_path):
    rows = [
        row("bank", "Riverside", "Flussufer", link="altLabel"),
        row("bank", "The edge of a river.", "Der Rand eines Flusses.", link="definition"),
        row("bank", "Bank", "Ufer"),
        row("lake", "Lake", "See", unread=True),
        row("sea", "Sea", "Meer", State.PROPOSED),
    ]
    dataset = read_dataset([save(tmp_path / "x.de.babelon.tsv", rows)], "en", "de")
    assert {(pair.target, dataset.name(pair)) for pair in dataset.pairs} == {
        ("Ufer", "Bank"),
        ("Flussufer", "Bank"),
    }


def test_approved_rows_beside_a_vocabulary_join_it_while_their_source_stands(tmp_path):
    rows = [row("bank", "Bank", "Ufer"), row("lake", "Pond", "Teich"), row("gone", "Sea", "Meer")]
    save(tmp_path / "x.de.babelon.tsv", rows)
    assert pairs(save(tmp_path / "x.ttl", THESAURUS)) == {("River", "Fluss"), ("Bank", "Ufer")}


@pytest.mark.parametrize(
    ("decision", "expected"),
    [
        (row("bank", "Bank", "Bank", State.PROPOSED), set()),
        (row("bank", "Bank", "Bank", unread=True), set()),
        (row("bank", "Bank", "", State.REJECTED, rejected=("Bank",)), set()),
        (row("bank", "Bank", "Ufer", edited=True, proposal="Bank"), {("Bank", "Ufer")}),
        (row("bank", "Bank", "Bank"), {("Bank", "Bank")}),
    ],
)
def test_the_ledger_of_an_earlier_release_tells_machine_labels_in_a_resaved_file(
    tmp_path, decision, expected
):
    save(tmp_path / "release-1.de.babelon.tsv", [decision])
    resaved = save(tmp_path / "release-2.ttl", THESAURUS + ':bank skos:prefLabel "Bank"@de .')
    assert pairs(resaved) == {("River", "Fluss"), *expected}


@pytest.mark.parametrize("labels_only", [False, True])
def test_our_block_is_machine_output_even_without_its_ledger(tmp_path, labels_only):
    original, output = save(tmp_path / "x.ttl", THESAURUS), tmp_path / "x.de.ttl"
    document = read_document(original)
    lake = document.vocabulary.concepts[EX + "lake"]
    write_document(
        document, [Addition(lake.iri, lake.labels[0], "See", "de")], output, labels_only=labels_only
    )
    assert '"See"@de' in output.read_text(encoding="utf-8")
    assert pairs(output, original) == {("River", "Fluss")}


def test_labels_that_are_left_out_are_counted(tmp_path):
    save(tmp_path / "other.de.babelon.tsv", [row("river", "River", "Fluss", State.PROPOSED)])
    path = save(tmp_path / "x.ttl", THESAURUS + ':lake skos:prefLabel "See"@de .')
    notes, observer = [], Observer()
    observer.note = notes.append
    assert [pair.target for pair in read_dataset([path], "en", "de", observer).pairs] == ["See"]
    assert notes == ["Labels left out, which a ledger or ontoloc's block has as unread: 1."]


def test_a_file_without_translations_is_named(examples):
    with pytest.raises(InputError, match=r"library\.owl: no label in en has a translation into fr"):
        read_dataset([examples / "library.owl"], "en", "fr")
    with pytest.raises(UsageError, match="en is the source language"):
        read_dataset([examples / "library.owl"], "en", "en")


def test_an_approval_that_the_vocabulary_has_overruled_makes_no_pair(tmp_path):
    path = save(tmp_path / "v.ttl", HEAD + ':c1 a skos:Concept ; skos:prefLabel "Lake"@en, "Binnensee"@de .')
    save(tmp_path / "v.de.babelon.tsv", [row("c1", "Lake", "See", retired=True)])
    assert pairs(path) == {("Lake", "Binnensee")}
