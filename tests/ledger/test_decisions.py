"""Taking decisions in: merging, conflicts, undoing, and several writers at once."""

import subprocess
import sys
from dataclasses import replace

import pytest

from ontoloc.ledger import (
    Action,
    Decision,
    Key,
    Ledger,
    Row,
    State,
    decide,
    read_ledger,
    record,
    write_ledger,
)

SKOS = "http://www.w3.org/2004/02/skos/core#"
KEY = Key("http://example.org/bank", SKOS + "prefLabel", "bank", "de")
ROW = Row(KEY, "en", "Bank", translator="model")


def after(*decisions, row=ROW):
    outcome = decide({KEY: row}, decisions)
    return outcome.rows.get(KEY, row), outcome


def approval(text, origin="", **fields):
    return Decision(KEY, Action.APPROVE, text, origin=origin, **{"seen": "Bank", **fields})


def test_an_edit_is_credited_to_the_reviewer():
    row, _ = after(approval("Ufer", reviewer="reviewer"))
    assert (row.text, row.previous, row.translator, row.trusted) == ("Ufer", "Bank", "reviewer", True)


@pytest.mark.parametrize(
    "decision",
    [approval("Bank"), approval("Ufer"), Decision(KEY, Action.REJECT), Decision(KEY, Action.NO_EQUIVALENT)],
)
def test_a_decision_can_be_repeated_and_taken_back(decision):
    row, _ = after(replace(decision, origin="a.xlsx"))
    again, outcome = after(replace(decision, origin="a.xlsx"), row=row)
    assert (again, outcome.conflicts, outcome.overruled) == (row, [], [])
    undone, _ = after(Decision(KEY, Action.REOPEN, "Bank", seen=row.text), row=row)
    assert replace(undone, date="") == ROW


def test_reviewers_who_disagree_change_nothing_but_keep_their_comments():
    row, outcome = after(
        approval("Ufer", "a.xlsx", comment="river"), approval("Damm", "b.xlsx", comment="dyke")
    )
    assert row == replace(ROW, comment="river | dyke")
    assert "a.xlsx approves 'Ufer', b.xlsx approves 'Damm'" in str(outcome.conflicts[0])


def test_a_reading_outweighs_an_acceptance_in_bulk():
    row, _ = after(approval("Bank", "a.json", unread=True), approval("Ufer", "b.json"))
    assert (row.text, row.trusted) == ("Ufer", True)


def test_a_late_file_does_not_undo_a_correction():
    corrected, _ = after(approval("Ufer"))
    row, outcome = after(approval("Bank", "late.xlsx"), row=corrected)
    assert row == corrected
    assert "'Ufer'" in outcome.conflicts[0].message


def test_an_approval_that_the_reviewer_did_not_see_is_never_replaced_silently():
    agreed, _ = after(approval("Bank"))
    row, outcome = after(approval("Ufer", "late.xlsx", seen_state=State.PROPOSED), row=agreed)
    assert (row, len(outcome.conflicts)) == (agreed, 1)
    row, outcome = after(approval("Ufer", "late.csv"), row=agreed)
    assert (row.text, len(outcome.overruled)) == ("Ufer", 1)


def test_a_decision_on_a_source_that_is_gone_is_listed():
    row, outcome = after(approval("Ufer"), row=replace(ROW, retired=True))
    assert (row.text, len(outcome.conflicts)) == ("Bank", 1)


def test_rejecting_an_older_proposal_spares_the_new_one():
    row, _ = after(Decision(KEY, Action.REJECT, seen="Sitzbank"))
    assert (row.text, row.rejected) == ("Bank", ("Sitzbank",))


def test_a_synonym_gets_a_row_of_its_own():
    _, outcome = after(Decision(KEY, Action.ADD_SYNONYM, "Gestade"))
    (row,) = outcome.rows.values()
    assert (row.key.property, row.text, row.target_only) == (SKOS + "altLabel", "Gestade", True)


def test_a_decision_changes_one_line(tmp_path):
    path = tmp_path / "v.de.babelon.tsv"
    other = replace(ROW, key=KEY._replace(source="shore"))
    write_ledger(path, Ledger({KEY: ROW, other.key: other}))
    before = path.read_text().splitlines()
    record(path, [approval("Ufer")])
    assert [old == new for old, new in zip(before, path.read_text().splitlines(), strict=True)] == [
        True,
        False,
        True,
    ]
    assert [file.name for file in tmp_path.iterdir()] == [path.name]


def test_an_edit_between_two_decisions_is_kept(tmp_path):
    path = tmp_path / "v.de.babelon.tsv"
    write_ledger(path, Ledger({KEY: ROW}))
    record(path, [Decision(KEY, Action.COMMENT, comment="first")])
    path.write_text(path.read_text().replace("Bank", "Ufer"))
    record(path, [Decision(KEY, Action.COMMENT, comment="second")])
    assert read_ledger(path).rows[KEY].text == "Ufer"


def test_processes_that_write_at_once_lose_nothing(tmp_path):
    path = tmp_path / "v.de.babelon.tsv"
    keys = [KEY._replace(source=f"label {number}") for number in range(30)]
    write_ledger(path, Ledger({key: replace(ROW, key=key) for key in keys}))
    script = (
        "import sys, pathlib; from ontoloc.ledger import *; path = pathlib.Path(sys.argv[1])\n"
        "for key in sorted(read_ledger(path).rows)[int(sys.argv[2])::3]:\n"
        "    record(path, [Decision(key, Action.APPROVE, 'Ufer')])"
    )
    writers = [subprocess.Popen([sys.executable, "-c", script, path, str(start)]) for start in range(3)]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert {row.text for row in read_ledger(path).rows.values()} == {"Ufer"}


def test_a_rejection_names_the_wording_that_was_chosen_before_it():
    row, _ = after(Decision(KEY, Action.REJECT, "Ufer", seen="Bank", origin="d.json"))
    assert (row.state, row.rejected) == (State.REJECTED, ("Bank", "Ufer"))


@pytest.mark.parametrize(
    ("seen", "comment", "result"),
    [("check", "", ""), ("check", "fine", "fine"), ("", "fine", "check | fine"), ("old", "", "check")],
)
def test_a_file_replaces_only_the_comment_that_its_author_saw(seen, comment, result):
    decision = Decision(KEY, Action.COMMENT, comment=comment, origin="a.xlsx", seen_comment=seen)
    row, _ = after(decision, row=replace(ROW, comment="check"))
    assert after(decision, row=row)[0].comment == row.comment == result
