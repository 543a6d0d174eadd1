"""Decisions that only the browser holds."""

from dataclasses import replace

from ontoloc.ledger import Action, State, decide
from ontoloc.review import Mode
from ontoloc.review.exchange import read_decisions
from tests.review.sample import BANK, FLAT, LAKE, OVERVIEW, ROWS, VOCABULARY, vocabulary_of


def downloaded(tab):
    return [(one.key.source, one.action, one.text) for one in read_decisions(tab.download(), "de")]


def test_decisions_and_undo_survive_a_reload(open_report):
    tab = open_report()
    tab.press("1", "a", "r")
    tab.page.reload()
    tab.press("u")
    assert downloaded(tab) == [
        ("steep bank", Action.APPROVE, "steiles Ufer"),
        ("lake", Action.APPROVE, "Seen"),
    ]


def test_the_download_holds_the_last_word_on_each_row(open_report):
    tab = open_report()
    tab.press("r", "k", "1", "k")
    tab.enter("e", "Böschung")
    with tab.page.expect_download() as download:
        tab.enter("d", "Reviewer 1")
    assert tab["#apply-command"].text_content() == "ontoloc apply river.ttl --to de river.de.decisions.json"
    [one] = read_decisions(download.value.path(), "de")
    assert (one.key, one.text, one.seen, one.seen_state) == (BANK.key, "Böschung", BANK.text, State.PROPOSED)
    assert one.reviewer == "Reviewer 1"


def test_two_tabs_add_up(open_report):
    first, second = open_report(), open_report()
    first.press("a")
    second.press("j", "r")
    first.shows("#list .mark", "Rejected")
    assert {source for source, _, _ in downloaded(first)} == {"steep bank", "lake"}


def test_other_reports_do_not_mix_in(open_report):
    open_report().press("a")
    elsewhere = [replace(one, iri="urn:other:" + one.iri[-4:]) for one in VOCABULARY.concepts.values()]
    for other in (
        {"overview": replace(OVERVIEW, title="other.ttl")},
        {"overview": replace(OVERVIEW, target="nl")},
        {"overview": replace(OVERVIEW, mode=Mode.AUDIT)},
        {"vocabulary": vocabulary_of(*elsewhere)},
    ):
        assert open_report(**other).sources()[0] == "steep bank"


def test_a_new_report_keeps_decisions_until_the_ledger_has_them(open_report):
    tab = open_report()
    tab.enter("s", "Steilhang")
    tab.press("1", "r", "a")
    rows = {row.key: row for row in ROWS}
    rows |= decide(rows, read_decisions(tab.download(), "de")[:3]).rows
    rows[LAKE.key] = replace(rows[LAKE.key], text="See", state=State.PROPOSED)
    del rows[FLAT.key]
    tab = open_report(list(rows.values()))
    assert tab.sources()[0] == "lake"
    assert downloaded(tab) == [("flat bank", Action.APPROVE, "flache Bank")]


def test_a_synonym_can_be_removed_and_everything_forgotten(open_report):
    tab = open_report()
    tab.enter("s", "Steilhang")
    tab.press("a", "k")
    tab.page.get_by_role("button", name="Remove", exact=True).press("Enter")
    assert downloaded(tab) == [("steep bank", Action.APPROVE, "steile Bank")]
    tab.press("d", "Tab", "Tab", "Tab", "Enter", "Tab", "Enter")
    tab.page.reload()
    assert downloaded(tab) == []


def test_a_full_storage_is_reported_and_the_download_still_works(open_report):
    fill = """
        for (let size = 2 ** 22, key = 0; size >= 1; )
          try { localStorage.setItem(key++, "x".repeat(size)); } catch { size /= 2; }"""
    tab = open_report(prepare=fill)
    tab.press("a")
    assert tab.text("#saving") == "Not kept"
    assert "Download your decisions" in tab.text("#alerts")
    assert downloaded(tab) == [("steep bank", Action.APPROVE, "steile Bank")]
