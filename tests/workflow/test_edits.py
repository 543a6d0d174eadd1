"""People's edits, wherever they make them."""

import shutil
from pathlib import Path

import pytest
import rdflib

from ontoloc.ledger import Action, State

END = "# ontoloc: end"


@pytest.fixture(params=["translate", "apply"])
def again(request):
    return f"{request.param} v.ttl --to de"


def test_an_edit_in_the_ledger_reaches_the_output(translated, again):
    translated.edit_table(translated.ledger, "lake", translation_value="Binnensee")
    translated.run(again)
    assert ("lake", "prefLabel", "Binnensee") in translated.labels()
    assert translated.rows()["lake"].trusted


def test_an_edit_in_the_block_reaches_the_ledger(translated, again):
    translated.edit_output("v.de.ttl", "See", "Binnensee")
    translated.run(again)
    row = translated.rows()["lake"]
    assert (row.text, row.previous, row.trusted) == ("Binnensee", "See", True)
    assert "Binnensee" in translated.texts()


def test_a_label_deleted_from_the_block_is_rejected(translated, again):
    translated.edit_output("v.de.ttl", "Strom")
    translated.run(again)
    assert translated.rows()["stream"].rejected == ("Strom",)
    assert "Strom" not in translated.texts()


@pytest.mark.parametrize(("source", "text"), [("lake", "See"), ("stream", "Strom")])
def test_a_row_deleted_from_the_ledger_is_rejected(translated, again, source, text):
    translated.drop_line(translated.ledger, f"\t{source}\t")
    translated.run(again)
    assert translated.rows()[source].rejected == (text,)
    assert text not in translated.texts()


def test_a_synonym_added_in_the_block_gets_a_row(translated, again):
    translated.change("v.de.ttl", END, f':sea skos:altLabel "Hochsee"@de .\n{END}')
    translated.run(again)
    assert translated.rows()["Hochsee"].target_only
    assert ("sea", "altLabel", "Hochsee") in translated.labels()


def test_a_synonym_added_and_a_row_deleted_at_once_are_told_apart(translated):
    translated.change("v.de.ttl", END, f':sea skos:altLabel "Hochsee"@de .\n{END}')
    translated.drop_line(translated.ledger, "\tlake\t")
    translated.run("apply v.ttl --to de")
    assert translated.texts() == {"Wasser", "Fluss", "Strom", "Meer", "Hochsee"}


def test_a_deleted_row_of_an_added_synonym_takes_the_synonym_away(translated):
    translated.decide("sea", Action.ADD_SYNONYM, "Hochsee")
    translated.run("apply v.ttl --to de")
    translated.drop_line(translated.ledger, "Hochsee")
    translated.run("apply v.ttl --to de")
    assert "Hochsee" not in translated.texts()


def test_swapping_the_name_and_the_synonym_in_the_block(translated):
    for old, new in (("Fluss", "x"), ("Strom", "Fluss"), ("x", "Strom")):
        translated.edit_output("v.de.ttl", old, new)
    translated.run("apply v.ttl --to de")
    assert {("river", "prefLabel", "Strom"), ("river", "altLabel", "Fluss")} < translated.labels()


def test_edits_in_both_places_are_reported_and_both_recorded(translated):
    translated.edit_output("v.de.ttl", "See", "Teich")
    translated.decide("lake", text="Binnensee")
    assert (
        "'Teich' in the output but 'Binnensee' in the ledger" in translated.run("apply v.ttl --to de").stderr
    )
    row = translated.rows()["lake"]
    assert (row.text, row.comment) == ("Binnensee", "The output had 'Teich'.")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (":sea a skos:Concept", ":sea a skos:Collection"),
        ("# Maintained by hand.", "# Released in May."),
        (END, f":sea skos:related :lake .\n{END}"),
        (END, f':sea skos:definition "Salzig."@de .\n{END}'),
        (END, f"not Turtle\n{END}"),
    ],
)
def test_an_output_that_was_edited_elsewhere_is_not_overwritten(translated, again, old, new):
    translated.change("v.de.ttl", old, new)
    before = translated.files()
    assert "v.de.ttl" in translated.run(again, 1).stderr
    assert translated.files() == before


def test_an_output_saved_by_another_editor_keeps_states_and_edits(translated):
    translated.decide("sea")
    translated.edit_output("v.de.ttl", "See", "Binnensee")
    rdflib.Graph().parse("v.de.ttl").serialize("v.de.ttl")
    translated.run("apply v.ttl --to de")
    states = {source: row.trusted for source, row in translated.rows().items()}
    assert states == {"sea": True, "lake": True, "river": False, "stream": False}


def test_an_old_output_beside_a_newer_ledger_undoes_nothing(translated):
    shutil.copy("v.de.ttl", "old.ttl")
    translated.change("v.ttl", ":sea a", ':ocean a skos:Concept ; skos:prefLabel "ocean"@en .\n:sea a')
    translated.decide("lake", text="Teich")
    translated.decide("lake", text="Binnensee")
    translated.run("translate v.ttl --to de")
    newest, rows = translated.texts(), translated.rows()
    shutil.copy("old.ttl", "v.de.ttl")
    translated.run("apply v.ttl --to de")
    assert (translated.texts(), translated.rows()) == (newest, rows)


def test_a_row_merged_from_another_branch_is_not_undone_by_the_output(translated):
    ours = {name: Path(name).read_text("utf-8") for name in (translated.ledger, "v.de.ttl")}
    translated.decide("lake", text="Binnensee")
    translated.run("apply v.ttl --to de")
    theirs = translated.ledger.read_text("utf-8").splitlines(True)
    translated.ledger.write_text(ours[translated.ledger].splitlines(True)[0] + "".join(theirs[1:]), "utf-8")
    Path("v.de.ttl").write_text(ours["v.de.ttl"], "utf-8")
    translated.run("apply v.ttl --to de")
    assert "Binnensee" in translated.texts()


def test_an_edit_in_an_old_output_is_kept_for_review(translated):
    shutil.copy("v.de.ttl", "old.ttl")
    translated.decide("lake", text="Binnensee")
    translated.run("apply v.ttl --to de")
    shutil.copy("old.ttl", "v.de.ttl")
    translated.edit_output("v.de.ttl", "Meer", "Ozean")
    translated.run("apply v.ttl --to de")
    assert {"Binnensee", "Ozean"} < translated.texts()
    assert translated.rows()["sea"].state is State.REOPENED


def test_an_output_whose_ledger_is_lost_loses_no_label(translated):
    translated.decide("lake", text="Binnensee")
    translated.run("apply v.ttl --to de")
    labels = translated.labels()
    translated.ledger.unlink()
    assert "has no ledger" in translated.run("translate v.ttl --to de").stderr
    assert translated.labels() == labels
    assert not any(row.trusted for row in translated.rows().values())


def test_a_deleted_output_is_written_again(translated, again):
    written = Path("v.de.ttl").read_bytes()
    Path("v.de.ttl").unlink()
    translated.run(again)
    assert Path("v.de.ttl").read_bytes() == written


def test_a_synonym_that_equals_the_name_is_left_out(translated):
    translated.decide("river", text="Strom")
    translated.run("apply v.ttl --to de")
    assert {label for label in translated.labels() if label[0] == "river"} == {
        ("river", "prefLabel", "Strom")
    }
    translated.run("apply v.ttl --to de")
    assert translated.rows()["stream"].state is State.PROPOSED


def test_a_reviewed_synonym_that_is_left_out_is_named(translated):
    translated.decide("stream", text="Fluss")
    assert "'Fluss' is not written for 'stream'" in translated.run("apply v.ttl --to de").stderr
    assert ("river", "altLabel", "Fluss") not in translated.labels()


@pytest.mark.parametrize("form", ["", "--labels-only"])
@pytest.mark.parametrize("existing", ["", "--existing v.de.ttl"])
def test_a_persons_file_under_the_outputs_name_is_not_overwritten(folder, form, existing):
    vocabulary = Path("v.ttl").read_text("utf-8")
    start = vocabulary[: vocabulary.index("# Maintained")] if form else vocabulary
    Path("v.de.ttl").write_text(f'{start}# Agreed in May.\n:lake skos:prefLabel "Binnensee"@de .\n', "utf-8")
    before = folder.files()
    assert "not overwritten" in folder.run(f"translate v.ttl --to de {form} {existing}", 1).stderr
    assert folder.files() == before
    folder.run("translate v.ttl --to de -o rest.ttl --existing v.de.ttl")
    assert folder.texts("rest.ttl") == {"Wasser", "Fluss", "Strom", "Meer"}


@pytest.mark.parametrize("name", ["v.de.babelon.tsv", "terms.tsv", "annotated.ttl"])
def test_another_file_is_never_the_output_or_to_be_deleted(translated, name):
    Path("annotated.ttl").write_text(Path("v.ttl").read_text("utf-8") + "# To do.\n", "utf-8")
    before = translated.files()
    said = translated.run(f"translate v.ttl --to de -o {name}", 1).stderr
    assert ("another output with -o" in said, "delete" in said) == (True, False)
    assert translated.files() == before
