"""Exporting, applying, status, audit and the review server."""

import csv
import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE
from urllib.request import urlopen

import pytest
import rdflib

import ontoloc
from ontoloc.ledger import Action, State
from ontoloc.terminology import read_terms
from ontoloc.translation import Engine


def returned(folder, name, **wordings):
    """A copy of the ledger in which a reviewer has changed some wordings."""
    shutil.copy(folder.ledger, name)
    for source, text in wordings.items():
        folder.edit_table(name, source, translation_value=text)


def test_reviewers_files_merge_and_conflicts_are_listed(translated):
    returned(translated, "a.tsv", lake="Teich", sea="Ozean", river="Wasserlauf")
    returned(translated, "b.tsv", lake="Binnensee", sea="Ozean")
    translated.change("v.ttl", '"river"', '"rivers"')
    translated.run("translate v.ttl --to de")
    said = translated.run("apply v.ttl --to de a.tsv b.tsv --json")
    causes = {
        found["source"]: found["cause"] for found in json.loads(said.stdout)["languages"]["de"]["conflicts"]
    }
    assert causes.keys() == {"lake", "river"}
    assert "a.tsv approves 'Teich', b.tsv approves 'Binnensee'" in said.stderr
    assert "'Teich'" in translated.rows()["lake"].comment
    assert translated.texts() == {"Wasser", "Flüsse", "Strom", "See", "Ozean"}


def test_an_export_comes_back_and_is_not_overwritten_before(translated):
    said = translated.run("export v.ttl --to de --format csv").stderr
    assert "ontoloc apply v.ttl --to de v.de.review.csv" in said
    translated.change("v.de.review.csv", '"See"', '"Binnensee"')
    assert "apply it first" in translated.run("export v.ttl --to de --format csv", 1).stderr
    translated.run("apply v.ttl --to de v.de.review.csv")
    assert "Binnensee" in translated.texts()
    assert "3 labels" in translated.run("export v.ttl --to de --format csv --undecided").stderr


def test_an_export_never_replaces_another_file(translated):
    Path("termbase.tbx").write_text("<martif><text><body/></text></martif>")
    before = translated.files()
    for name in ("v.ttl", "v.de.babelon.tsv", "terms.tsv", "termbase.tbx"):
        translated.run(f"export v.ttl --to de -o {name}", 1)
    assert translated.files() == before


def test_an_export_holds_what_its_name_says(translated):
    assert "--format xlsx" in translated.run("export v.ttl --to de --format csv -o r.xlsx", 2).stderr
    for _ in range(2):
        assert ontoloc.export("v.ttl", "de", output="r.tbx").apply_command == ""
    assert "<term>Fluss</term>" in Path("r.tbx").read_text("utf-8")


def test_another_tools_table_may_use_the_vocabularys_prefixes(translated):
    Path("t.tsv").write_text(
        "subject_id\tpredicate_id\tsource_language\tsource_value\ttranslation_language\ttranslation_value\t"
        "translation_status\n:lake\tskos:prefLabel\ten\tlake\tde\tBinnensee\tOFFICIAL\n"
    )
    translated.run("apply v.ttl --to de t.tsv")
    assert "Binnensee" in translated.texts()


def test_approved_only_rejects_nothing(translated):
    translated.decide("lake")
    assert "2 of 4 concepts covered" in translated.run("apply v.ttl --to de --approved-only").stderr
    assert translated.texts() == {"Wasser", "See"}
    translated.run("apply v.ttl --to de")
    assert translated.texts() == {"Wasser", "See", "Fluss", "Strom", "Meer"}


def test_a_copy_on_the_side_leaves_the_output_in_charge(translated):
    translated.decide("lake")
    for _ in range(2):
        translated.run("apply v.ttl --to de --approved-only -o public.ttl")
    translated.decide("sea", text="Ozean")
    translated.run("apply v.ttl --to de")
    assert (translated.texts("public.ttl"), "Ozean" in translated.texts()) == ({"Wasser", "See"}, True)
    translated.edit_output("public.ttl", "See", "Teich")
    translated.run("apply v.ttl --to de --approved-only -o public.ttl", 1)


def test_a_ledger_cannot_send_the_output_elsewhere(translated):
    translated.change(translated.ledger, "output=v.de.ttl", "output=..%2Felsewhere.ttl")
    assert "-o" in translated.run("apply v.ttl --to de", 2).stderr


def test_provenance_is_recorded_and_remembered(translated):
    translated.run("apply v.ttl --to de --provenance")
    translated.decide("lake")
    translated.run("apply v.ttl --to de")
    statuses = (
        rdflib.Graph()
        .parse("v.de.ttl")
        .objects(None, rdflib.URIRef("https://w3id.org/babelon/translation_status"))
    )
    assert sorted(map(str, statuses)) == ["CANDIDATE"] * 3 + ["OFFICIAL"]


def test_status_counts_and_can_fail_a_job(translated):
    translated.change("v.ttl", '"sea"@en', '"sea"@en, "mer"@fr')
    translated.decide("lake", Action.REJECT)
    translated.decide("sea", unread=True)
    before = translated.files()
    found = json.loads(translated.run("status v.ttl --json").stdout)["languages"]
    assert [found["de"][name] for name in ("coverage", "reviewed", "unread", "rejected")] == [75, 50, 1, 1]
    assert found["fr"]["coverage"] == 25
    translated.run("status v.ttl --to de --min-coverage 75")
    assert (
        "de is 50% reviewed, under 60%" in translated.run("status v.ttl --to de --min-reviewed 60", 1).stderr
    )
    assert translated.files() == before


def test_a_language_that_was_never_begun_fails_a_job(translated):
    assert "nothing is translated" in translated.run("status v.ttl --to fr --min-reviewed 90", 1).stderr


@pytest.mark.parametrize("label", [', ""@de', '; skos:altLabel "Ozean"@de'])
def test_a_concept_that_people_left_without_a_name_is_counted(folder, label):
    folder.change("v.ttl", '"sea"@en', '"sea"@en' + label)
    said = folder.run("translate v.ttl --to de").stderr
    assert "3 of 4 concepts covered" in said
    assert "1 concept with only a synonym or an empty label" in said


def test_the_review_page_shows_edits_made_in_the_output(translated):
    translated.edit_output("v.de.ttl", "See", "Binnensee")
    with ontoloc.open_review("v.ttl", "de") as desk, urlopen(desk.address) as page:
        assert b"Binnensee" in page.read()
    translated.decide("lake", text="Teich")
    assert "Warning" not in translated.run("apply v.ttl --to de").stderr
    assert "Teich" in translated.texts()


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_the_review_command_serves_until_ctrl_c(translated):
    command = [sys.executable, "-m", "ontoloc", "review", "v.ttl", "--to", "de", "--no-browser"]

    def heed_ctrl_c():  # a background job inherits it as ignored
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(command, stdout=PIPE, stderr=PIPE, text=True, preexec_fn=heed_ctrl_c) as server:
        try:
            with urlopen(server.stdout.readline().strip()) as page:
                assert b"Fluss" in page.read()
        finally:
            server.send_signal(signal.SIGINT)
        assert "Next: ontoloc apply v.ttl --to de" in server.stderr.read()
    assert server.returncode == 0


def test_an_audit_changes_nothing_and_its_corrections_become_a_patch(folder):
    folder.change("v.ttl", '"sea"@en', '"sea"@en, "Fahrrad"@de')
    before = folder.files()
    rows = json.loads(folder.run("audit v.ttl --to de --json").stdout)["rows"]
    assert [row["text"] for row in rows] == ["Fahrrad", "Wasser"]
    assert {name: content for name, content in folder.files().items() if name != "v.de.audit.html"} == before
    Path("fix.tsv").write_text(
        "subject_id\tpredicate_id\tsource_language\tsource_value\ttranslation_language\ttranslation_value\t"
        "translation_status\nhttp://example.org/sea\tskos:prefLabel\ten\tsea\tde\tMeer\tOFFICIAL\n"
    )
    folder.run("apply v.ttl --to de fix.tsv")
    folder.change("v.ttl", '"sea"@en', '"sea"@en ; skos:altLabel "ocean"@en ; skos:prefLabel "sea"@en')
    assert "1 correction" in folder.run("translate v.ttl --to de").stderr
    assert "Ozean" not in folder.texts()
    graph = rdflib.Graph().parse("v.ttl")
    graph.update(Path("v.de.patch.ru").read_text())
    assert rdflib.Literal("Meer", "de") in set(graph.objects())


TABLE = """\
source_language\tsource_value\tsubject_id\tpredicate_id\ttranslation_language\ttranslation_value\ttranslation_status\tbatch
en\tsea\tHP:0000002\trdfs:label\tde\t\tNOT_TRANSLATED\t7
en\triver\tHP:0000001\trdfs:label\tde\tWasserlauf\tCANDIDATE\t8
en\tstream\tHP:0000001\toboInOwl:hasExactSynonym\tde\t\tNOT_TRANSLATED\t9
"""


def filled(name):
    with Path(name).open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return [(row["translation_value"], row["translation_status"], row["batch"]) for row in rows]


def test_a_babelon_table_gets_its_empty_rows_filled(folder):
    Path("hp.babelon.tsv").write_text(TABLE)
    command = "translate hp.babelon.tsv --to de -o filled.babelon.tsv"
    folder.run(command)
    expected = [("Meer", "CANDIDATE", "7"), ("Wasserlauf", "CANDIDATE", "8"), ("Strom", "CANDIDATE", "9")]
    assert filled("filled.babelon.tsv") == expected
    folder.edit_table("filled.babelon.tsv", "sea", translation_value="Ozean")
    folder.edit_table("filled.babelon.tsv", "stream", translation_status="OFFICIAL")
    folder.run(command)
    assert filled("filled.babelon.tsv") == [
        ("Ozean", "OFFICIAL", "7"),
        expected[1],
        ("Strom", "OFFICIAL", "9"),
    ]
    assert folder.rows("filled.ledger.babelon.tsv")["sea"].state is State.APPROVED
    folder.edit_table("filled.babelon.tsv", "river", translation_value="Bach")
    folder.run(command, 1)


def test_a_filled_table_lends_only_rows_that_were_read(folder, monkeypatch):
    Path("hp.tsv").write_text(TABLE)
    folder.run("translate hp.tsv --to de")
    folder.decide("sea", unread=True, ledger="hp.de.babelon.tsv")
    folder.decide("stream", ledger="hp.de.babelon.tsv")
    folder.run("apply hp.tsv --to de")
    assert [status for _, status, _ in filled("hp.de.tsv")] == ["OFFICIAL", "CANDIDATE", "OFFICIAL"]
    assert [entry.target for entry in read_terms(Path("hp.de.tsv"), "en", "de")] == ["Strom"]
    Path("next.tsv").write_text(Path("hp.de.tsv").read_text() + "en\tlake\tHP:0000003\trdfs:label\tde\n")
    heard, propose = [], Engine.propose
    monkeypatch.setattr(Engine, "propose", lambda *args: heard.append(args[2]) or propose(*args))
    folder.run("translate next.tsv --to de --fresh")
    assert [pair.target for pair in heard[0].trusted] == ["Strom"]


def test_a_ledger_is_not_taken_for_a_table_to_fill(translated):
    assert "is a ledger" in translated.run("translate v.de.babelon.tsv --to de", 2).stderr


def test_a_table_is_not_filled_in_place(folder):
    Path("hp.tsv").write_text(TABLE)
    assert "in place" in folder.run("translate hp.tsv --to de --in-place", 2).stderr
    assert Path("hp.tsv").read_text() == TABLE


def test_an_old_file_does_not_bring_back_a_rejected_synonym(translated):
    translated.run("export v.ttl --to de -o r.csv")
    translated.edit_table("r.csv", "lake", "Source", ",", **{"New synonyms": "Weiher"})
    for _ in range(2):
        assert "Warning" not in translated.run("apply v.ttl --to de r.csv").stderr
    translated.decide("Weiher", Action.REJECT)
    assert "conflict, not applied" in translated.run("apply v.ttl --to de r.csv").stderr
    assert "Weiher" not in translated.texts()


def test_an_audits_report_says_how_the_vocabulary_was_read(folder):
    Path("de.ttl").write_text(
        '<http://example.org/sea> <http://www.w3.org/2004/02/skos/core#prefLabel> "See"@de .'
    )
    folder.run("audit v.ttl --to de --existing de.ttl")
    assert "ontoloc apply v.ttl --to de --existing de.ttl" in Path("v.de.audit.html").read_text("utf-8")
