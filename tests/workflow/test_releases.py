"""The vocabulary changes, and no decision is lost."""

import json
from pathlib import Path

import pytest
import rdflib

import ontoloc
from ontoloc.ledger import Action, State
from ontoloc.proposals import Flag
from ontoloc.terminology import read_terms
from ontoloc.translation import Engine

TRANSLATE = "translate v.ttl --to de"
OCEAN = ':ocean a skos:Concept ; skos:prefLabel "ocean"@en .\n'


def test_only_the_new_label_is_translated_and_no_row_moves(translated):
    translated.decide("lake", text="Binnensee")
    translated.run(TRANSLATE)
    before = translated.ledger.read_text().splitlines()[1:]
    translated.change("v.ttl", ":sea a", OCEAN + ":sea a")
    changes = json.loads(translated.run(f"{TRANSLATE} --json").stdout)["languages"]["de"]["changes"]
    assert (changes["added"], changes["kept"]) == (1, 4)
    assert [line for line in translated.ledger.read_text().splitlines()[1:] if "Ozean" not in line] == before


def test_a_changed_source_reopens_an_approved_row(translated):
    translated.decide("river", text="Wasserlauf")
    translated.change("v.ttl", '"river"', '"rivers"')
    translated.run(TRANSLATE)
    row = translated.rows()["rivers"]
    assert (row.text, row.state, row.previous_source) == ("Wasserlauf", State.REOPENED, "river")
    assert (row.flags, row.alternatives[0]) == ((Flag.SOURCE_CHANGED,), "Flüsse")
    assert "Wasserlauf" in translated.texts()


def test_a_changed_source_replaces_an_unreviewed_row(translated):
    translated.change("v.ttl", '"stream"', '"streams"')
    assert "de: 1 source changed, 3 kept." in translated.run(TRANSLATE).stderr
    assert (translated.rows()["streams"].text, translated.rows()["streams"].previous) == ("Ströme", "Strom")
    assert "stream" not in translated.rows()


def test_the_only_changed_synonym_reopens_its_row_however_unlike(translated):
    translated.decide("stream", text="Wasserlauf")
    translated.change("v.ttl", '"stream"', '"ocean"')
    translated.run(TRANSLATE)
    assert (translated.rows()["ocean"].text, translated.rows()["ocean"].state) == (
        "Wasserlauf",
        State.REOPENED,
    )


def test_an_edit_in_the_old_output_survives_a_change_of_its_source(translated):
    translated.edit_output("v.de.ttl", "Fluss", "Wasserlauf")
    translated.change("v.ttl", '"river"', '"rivers"')
    translated.run(TRANSLATE)
    assert translated.rows()["rivers"].text == "Wasserlauf"


def test_apply_before_translate_keeps_the_reopened_row_waiting(translated):
    translated.decide("river")
    translated.change("v.ttl", '"river"', '"rivers"')
    assert "Next: ontoloc translate" in translated.run("apply v.ttl --to de").stderr
    translated.run(TRANSLATE)
    assert translated.rows()["rivers"].alternatives[0] == "Flüsse"


def test_a_synonym_that_becomes_the_name_brings_its_decision(translated):
    translated.decide("stream", text="Wasserlauf")
    translated.change("v.ttl", '"river"@en ; skos:altLabel "stream"', '"stream"@en ; skos:altLabel "river"')
    translated.run(TRANSLATE)
    assert {("river", "prefLabel", "Wasserlauf"), ("river", "altLabel", "Fluss")} < translated.labels()
    assert translated.rows()["stream"].flags == (Flag.INHERITED,)


def test_a_replacing_concept_is_offered_the_decision(translated):
    translated.decide("sea", text="Weltmeer")
    translated.change("v.ttl", ":sea a", OCEAN + ":sea owl:deprecated true ; dct:isReplacedBy :ocean ; a")
    translated.run(TRANSLATE)
    row = translated.rows()["ocean"]
    assert (row.text, row.state, row.flags) == ("Weltmeer", State.REOPENED, (Flag.INHERITED,))
    assert translated.rows()["sea"].trusted


def test_decisions_on_a_removed_concept_wait_for_its_return(translated):
    original = Path("v.ttl").read_bytes()
    translated.decide("lake", text="Binnensee")
    translated.drop_line("v.ttl", ":lake a")
    translated.drop_line("v.ttl", ":sea a")
    translated.run(TRANSLATE)
    assert translated.texts() == {"Wasser", "Fluss", "Strom"}
    assert translated.rows()["lake"].retired
    assert "sea" not in translated.rows()
    Path("v.ttl").write_bytes(original)
    translated.run(TRANSLATE)
    assert "Binnensee" in translated.texts()


def test_a_label_that_people_add_to_the_input_displaces_the_machines(translated):
    translated.decide("lake")
    translated.change("v.ttl", '"river"@en', '"river"@en, "Wasserlauf"@de')
    translated.change("v.ttl", '"lake"@en', '"lake"@en, "Teich"@de')
    translated.run(TRANSLATE)
    assert translated.texts() == {"Wasser", "Wasserlauf", "Teich", "Meer"}
    assert translated.rows()["lake"].retired


def test_a_release_under_a_new_name_stops_at_the_old_ledger(translated):
    translated.edit_output("v.de.ttl", "See", "Binnensee")
    Path("v.ttl").rename("v2.ttl")
    assert "--ledger v.de.babelon.tsv" in translated.run("translate v2.ttl --to de", 1).stderr
    translated.run("translate v2.ttl --to de --ledger v.de.babelon.tsv")
    assert "Binnensee" in translated.texts("v2.de.ttl")
    translated.decide("sea", text="Ozean")
    translated.run("translate v2.ttl --to de")
    translated.run("apply v2.ttl --to de")
    assert "Ozean" in translated.texts("v2.de.ttl")


def test_fresh_starts_beside_the_old_ledger(translated):
    Path("v.ttl").rename("v2.ttl")
    translated.run("translate v2.ttl --to de --fresh")
    assert Path("v2.de.babelon.tsv").exists()


def adopt(folder):
    """The output, saved by an editor that drops comments, becomes the vocabulary."""
    rdflib.Graph().parse("v.de.ttl").serialize("v.ttl")


def test_adopted_labels_keep_their_states(translated):
    translated.decide("sea")
    adopt(translated)
    translated.run(TRANSLATE)
    assert {source for source, row in translated.rows().items() if row.trusted} == {"sea"}
    assert translated.labels() == translated.labels("v.ttl")


def test_adopted_machine_labels_are_no_memory(translated, monkeypatch):
    translated.decide("sea")
    translated.decide("lake", unread=True)
    adopt(translated)
    Path("v.ttl").write_text(Path("v.ttl").read_text() + OCEAN)
    heard, propose = [], Engine.propose
    monkeypatch.setattr(Engine, "propose", lambda *args: heard.append(args[2]) or propose(*args))
    translated.run(TRANSLATE)
    assert {pair.target for pair in heard[0].trusted} == {"Wasser", "Meer"}
    assert heard[0].taken["http://example.org/lake"] == "See"


def test_an_output_without_its_ledger_is_no_memory(translated, monkeypatch):
    translated.ledger.unlink()
    translated.change("v.de.ttl", ":sea a", OCEAN + ":sea a")
    heard, propose = [], Engine.propose
    monkeypatch.setattr(Engine, "propose", lambda *args: heard.append(args[2]) or propose(*args))
    translated.run("translate v.de.ttl --to de")
    assert {pair.target for pair in heard[0].trusted} == {"Wasser"}


def test_a_correction_to_an_adopted_label_is_a_patch_until_it_is_made(translated):
    adopt(translated)
    translated.run(TRANSLATE)
    translated.decide("lake", text="Binnensee")
    translated.decide("stream", Action.REJECT)
    for _ in range(2):
        assert "2 corrections" in translated.run("apply v.ttl --to de").stderr
    assert translated.labels() == translated.labels("v.ttl")
    graph = rdflib.Graph().parse("v.ttl")
    graph.update(Path("v.de.patch.ru").read_text())
    graph.serialize("v.ttl")
    translated.run("apply v.ttl --to de")
    assert translated.texts() == {"Wasser", "Fluss", "Binnensee", "Meer"}
    assert not Path("v.de.patch.ru").exists()
    assert ontoloc.status("v.ttl")["de"].corrections == 0


def test_edits_made_while_adopting_are_decisions(translated):
    translated.edit_output("v.de.ttl", "See", "Binnensee")
    translated.edit_output("v.de.ttl", "Meer")
    adopt(translated)
    Path("v.de.ttl").unlink()
    translated.run(TRANSLATE)
    assert (translated.rows()["lake"].trusted, translated.rows()["sea"].state) == (True, State.REJECTED)
    assert translated.texts() == {"Wasser", "Fluss", "Strom", "Binnensee"}


def test_a_changed_source_of_an_adopted_label_gets_no_second_name(translated):
    adopt(translated)
    translated.change("v.ttl", '"river"', '"rivers"')
    translated.run(TRANSLATE)
    row = translated.rows()["rivers"]
    assert (row.text, row.alternatives[0], row.flags) == ("Fluss", "Flüsse", (Flag.SOURCE_CHANGED,))
    assert "Flüsse" not in translated.texts()


def test_one_label_typed_into_the_input_rejects_no_other(translated):
    translated.drop_line("v.ttl", ":river a")
    translated.run(TRANSLATE)
    translated.change("v.ttl", '"lake"@en', '"lake"@en, "See"@de')
    translated.run(TRANSLATE)
    assert translated.texts() == {"Wasser", "See", "Meer"}


def test_a_release_made_of_the_approved_labels_rejects_none_of_the_others(translated):
    for source in ("lake", "sea", "river"):
        translated.decide(source)
    translated.run("apply v.ttl --to de --approved-only -o public.ttl")
    Path("public.ttl").replace("v.ttl")
    assert "Warning" not in translated.run(TRANSLATE).stderr
    assert translated.rows()["stream"].state is State.PROPOSED
    assert "Strom" in translated.texts()


def test_a_synonym_added_after_the_release_was_made_stands(translated):
    release = rdflib.Graph().parse("v.de.ttl")
    translated.decide("sea", Action.ADD_SYNONYM, "Hochsee")
    translated.run("apply v.ttl --to de")
    release.serialize("v.ttl")
    assert "stand until you reject them: 1" in translated.run(TRANSLATE).stderr
    assert translated.rows()["Hochsee"].trusted
    assert "Hochsee" in translated.texts()


def test_a_reviewed_label_deleted_from_the_input_is_rejected_aloud(translated):
    translated.decide("stream")
    adopt(translated)
    translated.run(TRANSLATE)
    rdflib.Graph().parse("v.ttl").remove((None, None, rdflib.Literal("Strom", "de"))).serialize("v.ttl")
    assert "now count as rejected: 1" in translated.run(TRANSLATE).stderr
    assert translated.rows()["stream"].rejected == ("Strom",)


def test_another_source_language_reopens_no_decision(translated):
    translated.change("v.ttl", '"sea"@en', '"sea"@en, "mer"@fr')
    translated.decide("sea")
    before = translated.files()
    assert "from en, not from fr" in translated.run(f"{TRANSLATE} --from fr", 2).stderr
    assert translated.files() == before


def test_a_reviewed_label_deleted_after_writing_in_place_stays_deleted(folder):
    folder.run(f"{TRANSLATE} --in-place")
    for source in folder.rows():
        folder.decide(source)
    rdflib.Graph().parse("v.ttl").remove((None, None, rdflib.Literal("Strom", "de"))).serialize("v.ttl")
    folder.run(f"{TRANSLATE} --in-place")
    assert folder.texts("v.ttl") == {"Wasser", "Fluss", "See", "Meer"}


def test_a_release_under_a_new_name_lends_only_labels_that_were_read(translated):
    translated.decide("sea")
    rdflib.Graph().parse("v.de.ttl").serialize("next.ttl")
    translated.run("translate next.ttl --to de --ledger v.de.babelon.tsv")
    assert {entry.target for entry in read_terms(Path("next.ttl"), "en", "de")} == {"Wasser", "Meer"}


def test_decisions_in_a_subfolder_are_not_passed_over(folder):
    Path("out").mkdir()
    folder.run(f"{TRANSLATE} -o out/x.ttl")
    folder.decide("lake", ledger="out/x.babelon.tsv")
    assert f"--ledger {Path('out/x.babelon.tsv')}" in folder.run(TRANSLATE, 1).stderr
    assert not folder.ledger.exists()


def test_a_companion_that_is_gone_is_forgotten_only_on_request(folder):
    Path("v-de.nt").write_text(f'<http://example.org/lake> <{rdflib.SKOS.prefLabel}> "Teich"@de .\n')
    folder.run(f"{TRANSLATE} --existing v-de.nt")
    Path("v-de.nt").unlink()
    assert "--existing v.ttl to go on without it" in folder.run(TRANSLATE, 1).stderr
    folder.run(f"{TRANSLATE} --existing v.ttl")
    folder.run(TRANSLATE)
    assert "See" in folder.texts()


def test_apply_tells_of_a_label_that_waits_for_translate(translated):
    translated.change("v.ttl", '"river"', '"rivers"')
    assert "their source has changed: 1" in translated.run("apply v.ttl --to de").stderr
    assert "Fluss" not in translated.texts()


@pytest.mark.parametrize("change", [('"lake"@en', '"ocean"@en'), (' ; skos:altLabel "stream"@en', "")])
def test_a_proposal_whose_source_has_gone_never_passes_for_a_persons(translated, change):
    translated.change("v.ttl", *change)
    translated.run("apply v.ttl --to de -o copy.ttl")
    translated.edit_output("v.de.ttl", "Meer", "Ostsee")
    translated.run("translate v.ttl --to de")
    rows = translated.rows().values()
    assert [row.text for row in rows if row.trusted] == ["Ostsee"]
    assert not any(row.retired for row in rows)
