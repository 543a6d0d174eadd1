"""Deciding by keyboard. Each test runs on the report and on the served page, and ends in the ledger."""

from dataclasses import replace

import pytest

from ontoloc.concepts import Label, Role
from ontoloc.ledger import Ledger, State, read_ledger, record, write_ledger
from ontoloc.review import serve
from ontoloc.review.exchange import read_decisions
from ontoloc.terminology import read_terms
from tests.review import sample
from tests.review.sample import ALT, BANK, CLAY, FLAT, LAKE, OVERVIEW, RIVER, ROWS, SOIL, STREAM, VOCABULARY


class Offline:
    def __init__(self, ledger, tab):
        self.ledger, self.tab = ledger, tab

    def rows(self):
        assert not record(self.ledger, read_decisions(self.tab.download(), "de")).conflicts
        return read_ledger(self.ledger).rows

    def glossary(self):
        return self.tab.download(tabs=2)


class Served:
    def __init__(self, ledger, tab):
        self.ledger, self.tab = ledger, tab

    def rows(self):
        self.tab.saved()
        return read_ledger(self.ledger).rows

    def glossary(self):
        self.tab.saved()
        return self.ledger.with_name("glossary.tsv")


@pytest.fixture(params=["offline", "served"])
def way(request, open_tab, open_report, tmp_path):
    ledger = tmp_path / "river.de.babelon.tsv"
    write_ledger(ledger, Ledger({row.key: row for row in ROWS}))
    if request.param == "offline":
        yield Offline(ledger, open_report())
    else:
        with serve(ledger, VOCABULARY, OVERVIEW, glossary=tmp_path / "glossary.tsv") as url:
            yield Served(ledger, open_tab(url))


def verdicts(rows):
    return {key.source: (row.state, row.text) for key, row in rows.items()}


def test_every_kind_of_decision_reaches_the_ledger(way):
    tab = way.tab
    tab.press("2", "r")
    tab.enter("c", "=ask the geographers")
    tab.enter("e", "Flachufer")
    tab.press("n")
    tab.enter("s", "Fließgewässer")
    tab.press("a")
    tab.enter("Enter", "Ton")
    tab["#statuses button"].last.press("Enter")
    tab.enter("/", "soil")
    tab.press("o")
    rows = way.rows()
    assert verdicts(rows) == {
        "steep bank": (State.APPROVED, "Steilufer"),
        "lake": (State.REJECTED, ""),
        "flat bank": (State.APPROVED, "Flachufer"),
        "stream": (State.NO_EQUIVALENT, ""),
        "Fließgewässer": (State.APPROVED, "Fließgewässer"),
        "river": (State.APPROVED, "Fluss"),
        "clay": (State.APPROVED, "Ton"),
        "soil": (State.PROPOSED, "Boden"),
    }
    assert rows[LAKE.key].rejected == ("Lake", "Seen")
    assert rows[FLAT.key].comment == "=ask the geographers"
    assert rows[RIVER.key._replace(property=ALT, source="Fließgewässer")].target_only


def test_undo_restores_the_ledger_byte_for_byte(way):
    tab, before = way.tab, way.ledger.read_bytes()
    tab.press("1", "r", "k")
    tab.enter("e", "See")
    tab.enter("c", "hm")
    tab.enter("s", "Flachufer")
    tab.press("n", "Shift+A", "Enter")
    assert tab.states()[:4] == ["Accepted", "Accepted", "No equivalent needed", "Accepted unread"]
    tab.press(*"uuuuuu", "Control+z")
    way.rows()
    assert way.ledger.read_bytes() == before
    assert tab.states() == ["Proposed"] * 5 + ["Untranslated"]
    assert tab["#undo"].is_disabled()


def test_accepting_a_whole_filter_marks_it_unread(way):
    way.tab.enter("/", "bank")
    way.tab.press("a", "Shift+A", "Enter")
    rows = way.rows()
    assert {key: row.unread for key, row in rows.items() if row.state is State.APPROVED} == {
        BANK.key: False,
        FLAT.key: True,
        SOIL.key: False,
    }


def test_a_correction_is_offered_for_the_same_term_and_the_glossary(way):
    tab = way.tab
    tab.enter("e", "steile Böschung")
    assert "1 other label with “bank”" in tab.text("#message")
    tab.press("t")
    assert tab.sources() == ["flat bank"]
    tab.press("1", "g", "Enter", "t")
    assert tab.text("#list .current .source") == "lake"
    assert way.rows()[FLAT.key].text == "flache Böschung"
    assert [entry[:2] for entry in read_terms(way.glossary(), "en", "de")] == [("bank", "Böschung")]


def test_a_correction_inside_a_compound_finds_the_labels_with_that_part(open_report):
    labels = [("bank erosion", "Bankerosion"), ("soil erosion", "Bodenerosion"), ("bank line", "Banklinie")]
    tab = open_report([sample.row(source[:6], source, text) for source, text in labels])
    tab.enter("e", "Ufererosion")
    tab.press("t")
    assert tab.sources() == ["bank line"]
    assert tab.text("#offer-text") == "bank erosion → Ufererosion"


def test_a_term_that_looks_like_a_formula_stays_text_in_the_glossary(way):
    way.tab.enter("e", '=1+1, "so"')
    way.tab.press("g", "Enter")
    path = way.glossary()
    assert "'=1+1" in path.read_text(encoding="utf-8")
    assert [entry[:2] for entry in read_terms(path, "en", "de")] == [("steep bank", '=1+1, "so"')]


def test_a_collision_is_shown_while_typing_and_may_be_overruled(open_report):
    tab = open_report()
    tab.press("e")
    tab.page.keyboard.type("wasser")
    assert tab.text("#editor-problems") == "This is also the preferred label of “water”."
    tab.press("Enter")
    assert tab.states()[0] == "Accepted"


def test_a_wording_that_breaks_skos_is_not_accepted(open_report):
    tab = open_report(
        [STREAM, replace(RIVER, state=State.APPROVED), sample.row("water", "water", "Nass", 0.9)]
    )
    tab.enter("e", "Fluss")
    assert "SKOS S13" in tab.text("#editor-problems")
    tab.press("Escape", "j", "a")
    assert "“Wasser”, and it can have only one (SKOS S14)" in tab.text("#message")
    assert tab.states() == ["Proposed", "Proposed"]
    tab.press("Shift+A", "Enter")
    assert tab.states() == ["Accepted unread", "Proposed"]


def test_one_label_under_two_properties_breaks_no_rule(open_report):
    label = "http://www.w3.org/2000/01/rdf-schema#label"
    vocabulary = sample.vocabulary_of(
        sample.concept("river", "river", Label(label, "river", "en", Role.PREFERRED))
    )
    tab = open_report([sample.row("river", "river", "Strom", 0.1, label), RIVER], vocabulary)
    tab.press("a", "a")
    assert tab.states() == ["Accepted", "Accepted"]


def test_a_key_that_is_held_down_decides_once(open_report):
    tab = open_report()
    for _ in range(3):
        tab.page.keyboard.down("a")
    assert tab.states().count("Accepted") == 1


def test_a_click_elsewhere_does_not_throw_away_what_was_typed(open_report):
    tab = open_report([BANK, CLAY])
    tab.press("e", "x")
    tab["#list .row"].last.click()
    tab.press("a", "Enter")
    assert tab["#list .target"].all_text_contents() == ["x", "No label"]


def test_two_translations_of_one_term_both_reach_the_glossary(way):
    for text in "Böschung", "Steilufer":
        way.tab.enter("e", text)
        way.tab.press("g", "Enter", "k")
    assert [entry.target for entry in read_terms(way.glossary(), "en", "de")] == ["Böschung", "Steilufer"]


def test_a_comment_can_be_reworded(open_report, tmp_path):
    rows = [replace(BANK, comment="check")]
    write_ledger(tmp_path / "ledger.tsv", Ledger({BANK.key: rows[0]}))
    way = Offline(tmp_path / "ledger.tsv", open_report(rows))
    way.tab.enter("c", "first")
    way.tab.enter("c", "second")
    assert way.rows()[BANK.key].comment == "second"
