import csv
import json
import shutil
import subprocess
from dataclasses import replace

import openpyxl
import pytest
from translate.storage import tbx, xliff

from ontoloc.concepts import Concept, Label, Role, Vocabulary
from ontoloc.errors import InputError, OutputError
from ontoloc.ledger import Action, Decision, Key, Ledger, Row, State, decide, write_ledger
from ontoloc.proposals import Flag
from ontoloc.review.exchange import export_rows, parse_decision, read_decisions
from ontoloc.terminology import read_terms

LABEL = "http://www.w3.org/2004/02/skos/core#prefLabel"
AWKWARD = [
    *("</script>", "=1+1", "NA", "007", "a\tb", "a\nb", "a\r\nb", "1-2", "TRUE", "1e5", "-itis", "@x"),
    *("'s-Hertogenbosch", '"a"; b, c', "_x000D_", "<r>a & b</r>", "a\x07b", "Größe α", "{=1+1}", "a  b"),
]


def row(source, text, number=0, **fields):
    return Row(Key(f"urn:x:{number}", LABEL, source, "de"), "en", text, **fields)


def concept(number, name, *parents, note=""):
    labels = (Label(LABEL, name, "en", Role.PREFERRED), Label("urn:x:note", note, "en", Role.NOTE))
    return f"urn:x:{number}", Concept(f"urn:x:{number}", labels, tuple(f"urn:x:{n}" for n in parents))


VOCABULARY = Vocabulary(
    dict([concept(1, "water", 2), concept(2, "river", 1), concept(3, "bank", 2, note="The side of a river.")])
)
WATER = row("water", "Wasser", 1, state=State.APPROVED, confidence=0.9)
RIVER = row("river", "Fluss", 2, confidence=0.8, comment="Or Strom?")
BANK = row("bank", "Bank", 3, confidence=0.3, alternatives=("Ufer", "Damm"), flags=(Flag.SAME_AS_SOURCE,))
ROWS = [WATER, RIVER, BANK, row("gone", "Weg", 4, retired=True)]
AWKWARD_ROWS = [row(text, text, number, comment=text) for number, text in enumerate(AWKWARD)]


@pytest.fixture
def exported(tmp_path):
    def export(format, rows=ROWS):
        path = tmp_path / f"labels.{format}"
        export_rows(rows, VOCABULARY, path, format)
        return path

    return export


def outcome(path):
    return {d.key.source: (d.action, d.text) for d in read_decisions(path, "de")}


def edit(path, change, encoding="utf-8-sig"):
    """Apply ``change`` to the rows of a CSV file, each a dictionary."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    change(rows)
    with path.open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=";")
        writer.writeheader()
        writer.writerows(rows)
    return path


def test_the_workbook_shows_doubtful_rows_first_with_their_context(exported):
    sheet = openpyxl.load_workbook(exported("xlsx")).active
    header, *rows = sheet.values
    assert [cells[0] for cells in rows] == ["bank", "river", "water"]
    bank = dict(zip(header, rows[0], strict=True))
    assert (bank["Alternatives"], bank["Confidence"]) == ("Ufer | Damm", 0.3)
    assert (bank["Broader"], bank["Definition"]) == ("water > river", "The side of a river.")
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("B2", "A1:Q4")
    assert str(sheet.data_validations.dataValidation[0].sqref) == "C2:C4"


@pytest.mark.parametrize("format", ["xlsx", "csv", "xliff"])
def test_an_untouched_file_decides_nothing(exported, format):
    others = [row(state.value, "", 9, state=state) for state in (State.REJECTED, State.NO_EQUIVALENT)]
    unread = row("sea", "Meer", 8, state=State.APPROVED, unread=True)
    assert outcome(exported(format, [*ROWS, *AWKWARD_ROWS, *others, unread])) == {}


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"Decision": " Approve"}, (Action.APPROVE, "Bank")),
        ({"Translation": "Ufer "}, (Action.APPROVE, "Ufer")),
        ({"Translation": "bank"}, (Action.APPROVE, "bank")),
        ({"Translation": "Ufer", "Decision": "reject"}, (Action.APPROVE, "Ufer")),
        ({"Translation": "", "Decision": "approve"}, (Action.REJECT, "")),
        ({"Decision": "reject"}, (Action.REJECT, "")),
        ({"Translation": "", "Decision": "no-equivalent"}, (Action.NO_EQUIVALENT, "")),
        ({"Comment": "Ask"}, (Action.COMMENT, "")),
        ({"New synonyms": "Böschung;"}, (Action.ADD_SYNONYM, "Böschung")),
    ],
)
def test_what_a_reviewer_can_do_in_a_row(exported, cells, expected):
    assert outcome(edit(exported("csv"), lambda rows: rows[0].update(cells))) == {"bank": expected}


def test_a_decision_says_what_was_seen_by_whom(exported):
    path = edit(exported("csv"), lambda rows: rows[0].update(Translation="Ufer", Reviewer="AB"))
    expected = Decision(
        BANK.key, Action.APPROVE, "Ufer", "Bank", None, False, "AB", str(path), State.PROPOSED
    )
    assert read_decisions(path, "de") == [replace(expected, seen_comment="")]
    assert read_decisions(path, "fr") == []


def test_a_search_and_replace_over_the_whole_sheet_is_an_edit(exported):
    def everywhere(rows):
        for cells in rows:
            cells.update(
                {name: cell.replace("Bank", "Ufer").replace("bank", "Ufer") for name, cell in cells.items()}
            )

    assert outcome(edit(exported("csv"), everywhere)) == {"bank": (Action.APPROVE, "Ufer")}


def test_characters_lost_to_a_code_page_are_no_edit(exported):
    path = exported("csv", [row("size", "Größe α")])
    path = edit(path, lambda rows: rows[0].update(Decision="approve"), "cp1252")
    assert outcome(path) == {"size": (Action.APPROVE, "Größe α")}


def swap_records(rows):
    rows[0]["ontoloc record"], rows[1]["ontoloc record"] = (
        rows[1]["ontoloc record"],
        rows[0]["ontoloc record"],
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: rows[1].update(Decision="maybe"), "line 3: 'river': the decision 'maybe'"),
        (lambda rows: rows[0].update({"ontoloc record": ""}), "missing or damaged"),
        (lambda rows: rows[2].update(Translation="7"), "may have made 7 of 007"),
        (swap_records, "sorted without their last column"),
    ],
)
def test_what_is_unclear_is_refused(exported, change, message):
    with pytest.raises(InputError, match=message):
        outcome(edit(exported("csv", [BANK, RIVER, row("agent", "007")]), change))


def test_a_text_too_long_for_a_cell_is_refused(exported, tmp_path):
    with pytest.raises(OutputError, match="export as csv"):
        exported("xlsx", [row("a", "b" * 40_000)])
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_keeps_text_and_decisions(exported, tmp_path):
    def resave(path, *options):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", *options, "--outdir", tmp_path / "back", path]
        subprocess.run(command, check=True, capture_output=True)
        return tmp_path / "back" / path.name

    workbook = exported("xlsx", [BANK, *AWKWARD_ROWS])
    assert outcome(resave(workbook, "--convert-to", "xlsx")) == {}

    book = openpyxl.load_workbook(exported("xlsx"))
    book.active["B2"], book.active["C3"] = "Ufer", "reject"
    book.save(workbook)
    expected = {"bank": (Action.APPROVE, "Ufer"), "river": (Action.REJECT, "")}
    assert outcome(resave(workbook, "--convert-to", "xlsx")) == expected

    table = edit(exported("csv", AWKWARD_ROWS), lambda rows: [cells.update(Decision="ok") for cells in rows])
    options = "Text - txt - csv (StarCalc):59,34,76,1,,0,false,true"
    back = resave(table, f"--infilter={options}", "--convert-to", f"csv:{options}")
    assert outcome(back) == {text: (Action.APPROVE, text) for text in AWKWARD}


def test_xliff_through_translate_toolkit(exported):
    path = exported("xliff", [*ROWS, *AWKWARD_ROWS, row("sea", "Meer", 8), row("lake", "Lack", 9)])
    store = xliff.xlifffile.parsefile(str(path))
    units = {unit.source: unit for unit in store.units}
    assert [alternative.target for alternative in units["bank"].getalttrans()] == ["Ufer", "Damm"]
    assert (units["bank"].isapproved(), units["water"].isapproved()) == (False, True)
    units["bank"].target = "=Ufer\t</script>"
    units["river"].markapproved()
    units["water"].markfuzzy()
    units["sea"].addnote("Or See?")
    units["lake"].target = ""
    units["007"].markapproved()
    store.savefile(str(path))
    assert outcome(path) == {
        "bank": (Action.APPROVE, "=Ufer\t</script>"),
        "river": (Action.APPROVE, "Fluss"),
        "water": (Action.REOPEN, "Wasser"),
        "sea": (Action.COMMENT, ""),
        "lake": (Action.REJECT, ""),
        "007": (Action.APPROVE, "007"),
    }


@pytest.mark.parametrize(("state", "unread"), [("translated", True), ("signed-off", False)])
def test_a_state_that_tools_set_by_themselves_counts_as_unread(exported, state, unread):
    path = exported("xliff", [BANK])
    path.write_text(path.read_text("utf-8").replace("needs-review-translation", state), "utf-8")
    assert [(d.action, d.unread) for d in read_decisions(path, "de")] == [(Action.APPROVE, unread)]


def test_tbx_holds_every_wording_but_lends_only_those_that_were_read(exported):
    texts = ["</script>", "=1+1", "NA", "007", "a\tb", "a\r\nb"]
    approved = [row(text, text, 10 + n, state=State.APPROVED) for n, text in enumerate(texts)]
    path = exported("tbx", [*ROWS, *approved])
    assert {entry.target for entry in read_terms(path, "en", "de")} == {"Wasser", *texts}
    assert {"Bank", "Fluss"} < {unit.target for unit in tbx.tbxfile.parsefile(str(path)).units}
    with pytest.raises(InputError, match="not XLIFF"):
        read_decisions(path, "de")


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_a_sheet_for_review_is_no_term_file(exported, format):
    """Its Status column does not show what the reviewer has rejected since."""
    with pytest.raises(InputError, match="is an export for review: apply it"):
        list(read_terms(exported(format, ROWS), "en", "de"))


def test_the_report_is_not_taken_for_its_download(tmp_path):
    (tmp_path / "v.de.report.html").write_text("<!doctype html>\n<html></html>")
    with pytest.raises(InputError, match="open it, download them"):
        read_decisions(tmp_path / "v.de.report.html", "de")


def test_a_reviewers_copy_of_the_ledger(tmp_path):
    path, rows = tmp_path / "copy.babelon.tsv", {row.key: row for row in ROWS}
    write_ledger(path, Ledger(rows))
    text = path.read_text("utf-8").replace("\tde\tWasser\t", "\tde\tGewässer\t")
    path.write_text(text.replace("\tde\tBank\t", "\tde\t\t"), "utf-8")
    result = decide(rows, read_decisions(path, "de"))
    assert not result.conflicts
    assert result.rows[WATER.key].text == "Gewässer"
    assert result.rows[BANK.key].rejected == ("Bank",)
    assert result.rows.get(RIVER.key, RIVER) == RIVER


RECORD = {**BANK.key._asdict(), "action": "approve", "text": "</script>", "seen": "Bank", "comment": None}


def test_the_pages_download(tmp_path):
    path = tmp_path / "decisions.json"
    records = [{**RECORD, "unread": True, "seen_state": "proposed"}]
    path.write_text(
        json.dumps({"format": "ontoloc-decisions", "version": 1, "decisions": records}), "utf-8-sig"
    )
    expected = Decision(BANK.key, Action.APPROVE, "</script>", "Bank", unread=True, seen_state=State.PROPOSED)
    assert read_decisions(path, "de") == [replace(expected, origin=str(path))]


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ("{", "is not JSON"),
        ("[]", "not a file of decisions"),
        ('{"format": "ontoloc-decisions", "version": 2, "decisions": []}', "has version 2"),
        (
            '{"format": "ontoloc-decisions", "version": 1, "decisions": [7]}',
            "decision 1: it is not an object",
        ),
    ],
)
def test_other_json_is_refused(tmp_path, document, message):
    (tmp_path / "decisions.json").write_text(document)
    with pytest.raises(InputError, match=message):
        read_decisions(tmp_path / "decisions.json", "de")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"subject": None}, "'subject' is missing"),
        ({"action": "delete"}, "'delete' is not"),
        ({"text": 7}, "'text' is not text"),
        ({"text": "\ud800"}, "surrogates"),
        ({"text": " "}, "needs a text"),
        ({"unread": "false"}, "neither true nor false"),
    ],
)
def test_a_malformed_decision_is_refused(fields, message):
    with pytest.raises(ValueError, match=message):
        parse_decision({**RECORD, **fields})


def test_a_second_label_of_one_property_is_exported_as_a_synonym(tmp_path):
    labels = (Label(LABEL, "automobile", "en", Role.PREFERRED), Label(LABEL, "car", "en", Role.SYNONYM))
    rows = [row("automobile", "Automobil"), row("car", "Auto")]
    export_rows(rows, Vocabulary({"urn:x:0": Concept("urn:x:0", labels)}), tmp_path / "a.csv", "csv")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [line["Kind"] for line in csv.DictReader(file)] == ["preferred", "synonym"]
