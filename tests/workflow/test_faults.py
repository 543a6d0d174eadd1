"""Kills, Ctrl-C, a full disk and two writers at once."""

import subprocess
import sys
from pathlib import Path

import pytest

from ontoloc.ledger import State
from ontoloc.translation import Engine
from ontoloc.workflow import translating
from tests.fuzz.kill_runs import kill_runs

TRANSLATE = "translate v.ttl --to de"
COMMAND = [sys.executable, "-m", "ontoloc", *TRANSLATE.split(), "--glossary", "terms.tsv"]


def meanwhile(monkeypatch, action, after=2):
    """Do something while the engine is at work. Returns the texts that it is asked for."""
    asked, propose = [], Engine.propose

    def proposing(engine, requests, context):
        asked.extend(request.text for request in requests)
        for number, answer in enumerate(propose(engine, requests, context)):
            if number == after:
                action()
            yield answer

    monkeypatch.setattr(Engine, "propose", proposing)
    return asked


def interrupt():
    raise KeyboardInterrupt


def test_an_interrupted_run_goes_on_where_it_was(folder, monkeypatch):
    asked = meanwhile(monkeypatch, interrupt)
    assert "Interrupted" in folder.run(TRANSLATE, 130).stderr
    waiting = {source for source, row in folder.rows().items() if row.pending}
    assert (len(waiting), Path("v.de.ttl").exists()) == (2, False)
    asked.clear()
    folder.run(TRANSLATE)
    assert set(asked) == waiting
    assert folder.texts() == {"Wasser", "Fluss", "Strom", "See", "Meer"}


def test_a_long_run_saves_as_it_goes(folder, monkeypatch):
    saved = []
    monkeypatch.setattr(translating, "SAVE_SECONDS", -1)
    meanwhile(monkeypatch, lambda: saved.extend(row for row in folder.rows().values() if row.text))
    folder.run(TRANSLATE)
    assert saved


def test_a_decision_made_while_the_model_works_is_kept(translated, monkeypatch):
    meanwhile(monkeypatch, lambda: translated.decide("lake", text="Binnensee"))
    translated.run(f"{TRANSLATE} --redo")
    assert translated.rows()["lake"].state is State.APPROVED
    assert "Binnensee" in translated.texts()


def test_an_edit_of_the_output_while_the_model_works_is_kept(translated, monkeypatch):
    meanwhile(monkeypatch, lambda: translated.edit_output("v.de.ttl", "See", "Binnensee"))
    translated.run(f"{TRANSLATE} --redo")
    assert "Binnensee" in translated.texts()


def test_an_input_that_changes_meanwhile_is_not_overwritten_in_place(folder, monkeypatch):
    meanwhile(monkeypatch, lambda: folder.change("v.ttl", "by hand", "with care"))
    assert "has changed" in folder.run(f"{TRANSLATE} --in-place", 1).stderr
    assert "with care" in Path("v.ttl").read_text()


def test_two_runs_at_once(folder):
    runs = [subprocess.Popen([*COMMAND, "--quiet"]) for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]
    assert folder.texts() == {"Wasser", "Fluss", "Strom", "See", "Meer"}
    assert {row.state for row in folder.rows().values()} == {State.PROPOSED}


@pytest.mark.parametrize("room", [100, 1_100, 5_000])
def test_a_full_disk_gets_a_message_and_loses_nothing(translated, room):
    resource = pytest.importorskip("resource")
    translated.edit_output("v.de.ttl", "See", "Binnensee")
    names = translated.files().keys()
    run = subprocess.run(
        [sys.executable, "-B", *COMMAND[1:], "--quiet"],  # the limit would cut cached bytecode short
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
    )
    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert "cannot be written" in run.stderr
    assert translated.files().keys() == names
    translated.run(TRANSLATE)
    assert "Binnensee" in translated.texts()


def test_a_kill_between_the_ledger_and_the_output_makes_no_decisions(translated):
    old = Path("v.de.ttl").read_bytes()
    translated.change("terms.tsv", "lake\tSee", "lake\tTeich")
    translated.change("v.ttl", '"sea"@en', '"sea"@en ; skos:altLabel "ocean"@en')
    translated.run(TRANSLATE)
    Path("v.de.ttl").write_bytes(old)
    translated.run(TRANSLATE)
    assert {"Teich", "Ozean"} < translated.texts()
    assert {row.state for row in translated.rows().values()} == {State.PROPOSED}


def test_kills_leave_old_files_or_new_ones(tmp_path):
    assert kill_runs(tmp_path, kills=3, concepts=300).total() == 3
