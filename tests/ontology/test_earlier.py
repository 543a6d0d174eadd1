"""Reading an output back, after people and their tools have been at it."""

import pytest
import rdflib

from ontoloc.errors import InputError
from ontoloc.files import replacing
from ontoloc.ontology import Provenance, Written, read_document, read_output, write_document
from tests.ontology.samples import EX, PREFIXES, RDFS, SAMPLES, SKOS, made_up, save, translate

THESAURUS = (
    PREFIXES
    + """:cat skos:prefLabel "cat"@en ; xl:prefLabel :term ; skos:altLabel "puss"@en, "kitty"@en ;
    rdfs:subClassOf [ owl:onProperty :eats ; owl:someValuesFrom :mouse ],
        [ owl:onProperty :fears ; owl:someValuesFrom :dog ] .
:term xl:literalForm "cat"@en .
:dog skos:prefLabel "dog"@en, "Hund"@nl .
"""
)


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def resave(path):
    path.write_text(rdflib.Graph().parse(path).serialize(format="turtle"))


@pytest.mark.parametrize("suffix", SAMPLES)
def test_an_edit_in_the_block_is_a_label_and_a_new_release_is_no_edit(tmp_path, suffix):
    path = save(tmp_path, f"zoo.{suffix}", SAMPLES[suffix])
    _, output = translate(path, stamp="abc123")
    edit(output, "de cat", "Katze")
    edit(path, "animal", "beast")
    earlier = read_output(read_document(path), output, ["de"])
    assert earlier.labels == [
        Written(EX + "animal", RDFS + "label", "de animal", "de", None),
        Written(EX + "cat", RDFS + "label", "Katze", "de", "cat"),
    ]
    assert (earlier.edited, earlier.stamp) == (False, "abc123")


@pytest.mark.parametrize("suffix", SAMPLES)
def test_an_edit_outside_the_block_is_noticed(tmp_path, suffix):
    document, output = translate(save(tmp_path, f"zoo.{suffix}", SAMPLES[suffix]))
    output.write_bytes(output.read_bytes().replace(b"\n", b" \r\n") + b"\r\n")
    assert not read_output(document, output, ["de"]).edited
    edit(output, *((">cat<", ">puss<") if suffix in ("rdf", "owx") else ('"cat"', '"puss"')))
    assert read_output(document, output, ["de"]).edited


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("# ontoloc: end", ":cat skos:related :dog .\n# ontoloc: end"),
        ("# ontoloc: end", "# ontoloc: end\n:cat skos:related :dog ."),
        ("# ontoloc: end", "# Ask about the dog.\n# ontoloc: end"),
        (":term xl:", "# Ask about the dog.\n:term xl:"),
    ],
)
def test_other_statements_and_comments_are_edits(tmp_path, old, new):
    document, output = translate(save(tmp_path, "zoo.ttl", THESAURUS))
    edit(output, old, new)
    assert read_output(document, output, ["de"]).edited


@pytest.mark.parametrize("provenance", [None, Provenance("model")])
def test_a_file_saved_by_another_tool_gives_the_same_labels(tmp_path, provenance):
    path = save(tmp_path, "zoo.ttl", THESAURUS)
    document, output = translate(path, provenance=provenance)
    before = read_output(document, output, ["de"])
    assert [(label.property.removeprefix(SKOS), label.text, label.source) for label in before.labels] == [
        ("altLabel", "de kitty", None),
        ("altLabel", "de puss", None),
        ("prefLabel", "de cat", "cat"),
        ("prefLabel", "de dog", "dog"),
    ]
    resave(output)
    after = read_output(document, output, ["de"])
    assert (after.labels, after.edited) == (before.labels, False)

    edit(path, "Hund", "hond")
    assert read_output(read_document(path), output, ["de"]).edited  # nothing tells which file has changed


def test_an_output_without_labels_is_marked_but_the_input_is_not(tmp_path):
    path = save(tmp_path, "zoo.ttl", THESAURUS)
    for target in (path, output := tmp_path / "zoo.de.ttl"):
        with replacing(target) as scratch:
            write_document(read_document(path), [], scratch)
    assert path.read_text() == THESAURUS
    edit(path, "Hund", "hond")
    assert not read_output(read_document(path), output, ["de"]).edited


def test_an_edit_among_blank_nodes_is_noticed(tmp_path):
    document, output = translate(save(tmp_path, "zoo.ttl", THESAURUS))
    resave(output)
    for old, new in ((":eats", ":x"), (":fears", ":eats"), (":x ", ":fears ")):
        edit(output, old, new)
    assert read_output(document, output, ["de"]).edited


@pytest.mark.parametrize("suffix", SAMPLES)
def test_translating_in_place_keeps_one_block_for_all_languages(tmp_path, suffix):
    path = save(tmp_path, f"zoo.{suffix}", SAMPLES[suffix])
    provenance = Provenance("model", "CANDIDATE")
    original = read_document(path)
    both = made_up(original, "de-CH", provenance) + made_up(original, "fr", provenance)
    write_document(original, both, at_once := tmp_path / "both")
    for language in ("fr", "de-CH", "fr"):
        document = read_document(path, reopen=[language])
        write_document(document, made_up(document, language, provenance), path)
    assert [label.text for label in document.block.labels] == ["fr animal", "fr cat"]
    assert path.read_bytes() == at_once.read_bytes()


def test_what_people_wrote_around_and_into_the_block_survives_reopening(tmp_path):
    _, output = translate(save(tmp_path, "zoo.ttl", THESAURUS))
    edit(output, "# ontoloc: end\n", '# ontoloc: end\n:eel skos:prefLabel "eel"@en .\n')
    document = read_document(output, reopen=["de"])
    assert (len(document.block.labels), document.vocabulary.concepts[EX + "eel"].name("en")) == (4, "eel")

    edit(output, "# ontoloc: end", ":cat skos:related :dog .\n# ontoloc: end")
    document = read_document(output, reopen=["de"])
    before = output.read_bytes()
    write_document(document, [], output)
    assert (document.block, output.read_bytes()) == (None, before)


def test_markers_inside_a_literal_are_no_block(tmp_path):
    note = f':cat rdfs:comment """see\n# ontoloc: begin de input={"0" * 16}\nthis\n# ontoloc: end\n""" .\n'
    assert read_document(save(tmp_path, "zoo.ttl", THESAURUS + note), reopen=["de"]).block is None


def test_labels_of_another_language_give_way_to_the_inputs_own(tmp_path):
    path = save(tmp_path, "zoo.ttl", THESAURUS)
    _, output = translate(path, "fr")
    edit(path, '"Hund"@nl', '"chien"@fr')
    document = read_document(path)
    write_document(document, made_up(document), output, keep=read_output(document, output, ["de"]).others)
    concepts = read_document(output).vocabulary.concepts
    assert [concepts[EX + name].name("fr") for name in ("cat", "dog")] == ["fr cat", "chien"]
    assert "fr dog" not in output.read_text()


def test_an_iri_with_an_angle_bracket_is_no_comment(tmp_path):
    document, output = translate(save(tmp_path, "zoo.nt", f'<{EX}a<b> <{RDFS}label> "cat" .\n'))
    assert not read_output(document, output, ["de"]).edited


def test_the_block_is_read_with_the_prefixes_that_it_was_written_with(tmp_path):
    late = f':cat rdfs:comment "a base <x> ." . PrEfIx\tcats: <{EX}> @prefix : <urn:other:> .\n'
    path = save(
        tmp_path, "zoo.ttl", THESAURUS + late + '<urn:a> rdfs:comment "a data base <y" ; rdfs:seeAlso <z> .'
    )
    _, output = translate(path)
    path.write_text(THESAURUS + "@prefix cats: <urn:cats:> .")
    assert {label.subject for label in read_output(read_document(path), output, ["de"]).labels} == {
        EX + "cat",
        EX + "dog",
    }


@pytest.mark.parametrize("suffix", ["ttl", "nq", "rdf", "jsonld", "ofn"])
def test_a_slip_in_the_block_is_reported_with_its_line(tmp_path, suffix):
    document, output = translate(save(tmp_path, f"zoo.{suffix}", SAMPLES[suffix]))
    edit(output, "de cat", 'de <"cat"')
    line = output.read_text().partition('de <"')[0].count("\n") + 1
    with pytest.raises(InputError, match=f"line {line}:"):
        read_output(document, output, ["de"])
