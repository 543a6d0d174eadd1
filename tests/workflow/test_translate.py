"""The first run, and running again."""

import gzip
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import rdflib

from ontoloc import Translator
from ontoloc.errors import UsageError
from ontoloc.ledger import Action, State

GERMAN = {"Wasser", "Fluss", "Strom", "See", "Meer"}


def test_three_files_are_written_and_only_gaps_are_filled(folder):
    before = folder.files()
    said = folder.run("translate v.ttl --to de")
    after = folder.files()
    assert after.keys() - before.keys() == {"v.de.ttl", "v.de.babelon.tsv", "v.de.report.html"}
    assert after["v.ttl"] == before["v.ttl"]
    assert after["v.de.ttl"].startswith(before["v.ttl"])
    assert folder.texts() == GERMAN
    assert "1 of 4 concepts had a label already" in said.stderr
    assert "Next: ontoloc review v.ttl --to de" in said.stderr
    assert said.stdout == ""


@pytest.mark.parametrize(
    "options", ["", "--in-place", "--labels-only", "--provenance", "-o out.ttl", "--to fr"]
)
def test_a_second_run_changes_nothing(folder, options):
    folder.run(f"translate v.ttl --to de {options}")
    first = folder.files()
    folder.run(f"translate v.ttl --to de {options}")
    assert folder.files() == first


def test_nothing_heavy_is_imported_when_nothing_has_changed(translated):
    script = (
        "import sys, ontoloc; ontoloc.Translator().translate('v.ttl', 'de'); ontoloc.apply('v.ttl', 'de')\n"
        "assert not {'ctranslate2', 'torch', 'transformers', 'rdflib'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_output_as_input_gets_nothing_twice_and_keeps_its_ledger(translated):
    translated.run("translate v.de.ttl --to de")
    assert Path("v.de.de.ttl").read_bytes() == Path("v.de.ttl").read_bytes()
    assert translated.rows()["lake"].state is State.PROPOSED
    translated.run("translate v.ttl --to de")
    assert translated.texts() == GERMAN


def test_several_targets_share_one_output(folder):
    folder.run("translate v.ttl --to de,fr")
    assert {
        "v.de.babelon.tsv",
        "v.fr.babelon.tsv",
        "v.de.report.html",
        "v.fr.report.html",
    } < folder.files().keys()
    folder.decide("lake", text="Binnensee")
    folder.run("apply v.ttl --to de")
    assert "Binnensee" in folder.texts("v.de+fr.ttl")
    assert folder.texts("v.de+fr.ttl", "fr") == {"eau", "aqua", "rivière", "flot", "lac", "mer"}
    folder.change("v.de+fr.ttl", '"lac"', '"étang"')
    folder.run("apply v.ttl --to de")
    folder.run("apply v.ttl --to fr")
    assert folder.rows("v.fr.babelon.tsv")["lake"].trusted


def test_languages_added_one_by_one_get_a_ledger_each(folder):
    folder.run("translate v.ttl --to de -o all.ttl")
    folder.run("translate v.ttl --to fr -o all.ttl")
    assert folder.texts("all.ttl") == GERMAN
    assert folder.rows("all.babelon.tsv")["lake"].text == "See"
    assert folder.rows("all.fr.babelon.tsv")["lake"].text == "lac"


def test_in_place_rewrites_its_own_block(folder):
    original = Path("v.ttl").read_bytes()
    folder.run("translate v.ttl --to de --in-place")
    folder.edit_output("v.ttl", "Meer", "Ozean")
    folder.decide("lake", text="Binnensee")
    assert "--in-place" in folder.run("apply v.ttl --to de", 2).stderr
    folder.run("apply v.ttl --to de --in-place")
    assert folder.texts("v.ttl") == GERMAN - {"See", "Meer"} | {"Binnensee", "Ozean"}
    assert Path("v.ttl").read_bytes().startswith(original)
    assert not Path("v.de.patch.ru").exists()


def test_restoring_a_file_that_was_translated_in_place_rejects_nothing(folder):
    original = Path("v.ttl").read_bytes()
    folder.run("translate v.ttl --to de --in-place")
    Path("v.ttl").write_bytes(original)
    folder.run("translate v.ttl --to de --in-place")
    assert folder.texts("v.ttl") == GERMAN


def test_later_commands_need_none_of_the_first_options(folder):
    Path("build").mkdir()
    Path("own.ttl").write_text(
        '<http://example.org/sea> <http://www.w3.org/2004/02/skos/core#prefLabel> "See"@de .'
    )
    folder.run("translate v.ttl --to de -o build/x.ttl --labels-only --notes --existing own.ttl")
    folder.decide("river", text="Wasserlauf", ledger="build/x.babelon.tsv")
    folder.run("apply v.ttl --to de")
    assert folder.texts("build/x.ttl") == {"Wasserlauf", "Strom", "See", "Stilles Wasser."}
    assert folder.texts("build/x.ttl", "en") == set()
    assert json.loads(folder.run("status v.ttl --json").stdout)["languages"]["de"]["coverage"] == 100


def test_a_project_can_be_moved(translated, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(shutil.copytree(".", tmp_path_factory.mktemp("clone") / "project").parent)
    translated.decide("lake", text="Binnensee", ledger="project/v.de.babelon.tsv")
    translated.run("apply project/v.ttl --to de")
    assert "Binnensee" in translated.texts("project/v.de.ttl")


def test_a_root_limits_one_run_and_loses_no_other_branch(folder):
    folder.run("translate v.ttl --to de --root :river")
    assert folder.texts() == {"Wasser", "Fluss", "Strom"}
    folder.run("apply v.ttl --to de")
    assert folder.rows().keys() == {"river", "stream"}
    folder.run("translate v.ttl --to de --root :lake")
    assert folder.texts() == GERMAN - {"Meer"}


def test_a_dry_run_writes_nothing(folder):
    before = folder.files()
    assert "4 labels would be translated" in folder.run("translate v.ttl --to de --dry-run").stderr
    assert folder.files() == before


def test_a_changed_glossary_reaches_only_unreviewed_rows(translated):
    translated.decide("sea")
    translated.change("terms.tsv", "lake\tSee", "lake\tBinnensee")
    translated.change("terms.tsv", "sea\tMeer", "sea\tHochsee")
    translated.run("translate v.ttl --to de")
    assert translated.texts() == GERMAN - {"See"} | {"Binnensee"}
    assert translated.rows()["lake"].previous == "See"


def test_a_rejected_wording_does_not_come_back(translated):
    translated.decide("lake", Action.REJECT)
    translated.run("translate v.ttl --to de")
    assert translated.rows()["lake"].state is State.REJECTED
    translated.run("translate v.ttl --to de --redo")
    assert "See" not in translated.texts()
    assert translated.rows()["lake"].rejected == ("See",)


def test_a_packed_file_stays_packed(folder):
    Path("p.ttl.gz").write_bytes(gzip.compress(Path("v.ttl").read_bytes()))
    folder.run("translate p.ttl.gz --to de")
    folder.decide("lake", text="Binnensee", ledger="p.de.babelon.tsv")
    folder.run("apply p.ttl.gz --to de")
    assert b"Binnensee" in gzip.decompress(Path("p.de.ttl.gz").read_bytes())


def test_json_and_quiet(folder):
    said = folder.run("translate v.ttl --to de --json --quiet")
    assert json.loads(said.stdout)["languages"]["de"]["changes"]["added"] == 4
    assert said.stderr == ""


@pytest.mark.parametrize(
    ("command", "code", "message"),
    [
        ("translate none.ttl --to de", 1, "none.ttl: cannot be read"),
        ("translate broken.ttl --to de", 1, "broken.ttl, line 2"),
        ("translate v.ttl --to german", 2, "unknown language"),
        ("translate v.ttl --to en", 2, "source language"),
        ("translate v.ttl --to de -o none/x.ttl", 1, "does not exist"),
        ("translate v.ttl --to de -o .", 1, "is a folder"),
        ("translate v.ttl --to de -o v.ttl", 2, "--in-place"),
        ("translate v.ttl --to de -o terms.tsv", 1, "terms.tsv"),
        ("translate v.ttl --to de -o x.ttl --ledger x.ttl", 2, "x.ttl"),
        ("translate v.ttl --to de --ledger terms.tsv", 1, "needs a header"),
        ("translate v.ttl --to de,fr --ledger x.tsv", 2, "own ledger"),
        ("translate v.ttl --to de --memory none.tsv", 1, "none.tsv"),
        ("apply v.ttl --to de", 1, "ontoloc translate v.ttl --to de"),
        ("apply none.ttl --to de", 1, "none.ttl: cannot be read"),
        ("export v.ttl --to de,fr", 2, "one language"),
    ],
)
def test_a_fault_gets_one_message_and_leaves_nothing(folder, command, code, message):
    Path("broken.ttl").write_text("@prefix : <http://example.org/> .\n:a :b ; .\n")
    before = folder.files()
    said = folder.run(command, code).stderr
    assert message in said
    assert said.count("\n") == 1
    assert folder.files() == before


def test_a_glossary_that_was_tried_on_one_branch_still_reaches_the_others(translated):
    translated.change("terms.tsv", "Meer", "Ostsee")
    translated.run("translate v.ttl --to de --root :river")
    assert "Meer" in translated.texts()
    translated.run("translate v.ttl --to de")
    assert "Ostsee" in translated.texts()


def test_a_translator_that_is_kept_follows_its_glossary(folder):
    translator = Translator(glossaries="terms.tsv")
    translator.translate("v.ttl", "de")
    folder.change("terms.tsv", "Meer", "Ostsee")
    translator.translate("v.ttl", "de")
    assert "Ostsee" in folder.texts()


def test_an_empty_property_forgets_the_remembered_ones(folder):
    folder.run("translate v.ttl --to de --property skos:definition")
    folder.run("translate v.ttl --to de --property=")
    assert folder.texts() >= GERMAN


def test_a_graph_is_read_as_its_ledger_remembers(folder):
    folder.change("v.ttl", '"sea"@en', '"sea"@en, "Meer"@de')
    folder.run("translate v.ttl --from de --to fr --root :sea")
    folder.decide("Meer", ledger="v.fr.babelon.tsv")
    translator = Translator(glossaries="terms.tsv")
    rows = translator.translate_graph(
        rdflib.Graph().parse("v.ttl"), "fr", ledger="v.fr.babelon.tsv", root=":sea"
    )
    assert [(row.key.source, row.trusted) for row in rows] == [("Meer", True)]
    with pytest.raises(UsageError, match="translations from de"):
        translator.translate_graph(
            rdflib.Graph().parse("v.ttl"), "fr", ledger="v.fr.babelon.tsv", source="en"
        )


def test_a_copy_of_a_table_can_be_written_again(folder):
    Path("t.babelon.tsv").write_text(
        "subject_id\tpredicate_id\tsource_language\tsource_value\ttranslation_language\ttranslation_value\t"
        "translation_status\nhttp://example.org/sea\tskos:prefLabel\ten\tsea\tde\t\tNOT_TRANSLATED\n"
    )
    folder.run("translate t.babelon.tsv --to de")
    for _ in range(2):
        folder.run("apply t.babelon.tsv --to de -o copy.tsv")
    folder.change("copy.tsv", "Meer", "Ostsee")
    folder.run("apply t.babelon.tsv --to de -o copy.tsv", 1)
