"""The served page beside other writers and faults, and whom its server admits."""

import json
from dataclasses import replace
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from ontoloc.errors import InputError, UsageError
from ontoloc.ledger import Action, Decision, Ledger, State, editing, read_ledger, record, write_ledger
from ontoloc.review import Mode, Overview, serve
from ontoloc.review.exchange import read_decisions
from tests.review.sample import BANK, FLAT, LAKE, ROWS, VOCABULARY, row

APPROVAL = {
    "since": 0,
    "id": "1",
    "seenComment": "",
    "decisions": [{**BANK.key._asdict(), "action": "approve", "text": "Ufer", "seen": BANK.text}],
}


@pytest.fixture
def ledger(tmp_path):
    path = tmp_path / "river.de.babelon.tsv"
    write_ledger(path, Ledger({one.key: one for one in ROWS}))
    return path


def serving(ledger, glossary="glossary.tsv", **options):
    overview = Overview("river.ttl", "en", "de", mode=Mode.REVIEW)
    return serve(ledger, VOCABULARY, overview, glossary=ledger.with_name(glossary), **options)


@pytest.fixture
def url(ledger):
    with serving(ledger, reviewer="Reviewer 1") as address:
        yield address


def ask(url, body=None, path=None, **headers):
    """The status and text of the answer. A header that is None is left out."""
    parts = urlsplit(url)
    headers = {"Host": parts.netloc, "Origin": f"http://{parts.netloc}", **headers}
    path = path or parts.path + ("" if body is None else "ledger")
    connection = HTTPConnection(parts.hostname, parts.port)
    try:
        sent = {name: value for name, value in headers.items() if value is not None}
        connection.request("GET" if body is None else "POST", path, body, sent)
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


def test_only_the_page_itself_is_admitted(url, ledger):
    before, step = ledger.read_bytes(), json.dumps(APPROVAL)
    assert urlsplit(url).hostname == "127.0.0.1"
    for fault in (
        {"path": "/"},
        {"path": "/ledger"},
        {"path": "/wrong-token/"},
        {"path": urlsplit(url).path + "../" + ledger.name},
        {"Host": "example.org", "Origin": "http://example.org"},
        {"Origin": "http://example.org"},
        {"Origin": "null"},
    ):
        assert ask(url, **fault)[0] == ask(url, step, **fault)[0] == 403, fault
    assert ask(url, step, Origin=None)[0] == 403
    assert ledger.read_bytes() == before
    assert ask(url, Origin=None)[0] == ask(url, step)[0] == 200
    assert read_ledger(ledger).rows[BANK.key].reviewer == "Reviewer 1"


@pytest.mark.parametrize(
    "body",
    ["", "[]", "[" * 100_000, "{}", '{"since": 0, "undo": 1}', '{"since": 0, "term": ["", ""]}'],
    ids=len,
)
def test_a_malformed_request_is_refused(url, body):
    assert ask(url, body) == (400, "The request is malformed.")


def test_a_step_that_is_sent_twice_is_taken_once(url, ledger):
    before = ledger.read_bytes()
    for step in (APPROVAL, APPROVAL, *[{"since": 0, "id": "2", "undo": "1"}] * 2):
        assert json.loads(ask(url, json.dumps(step))[1])["refused"] == []
    assert ledger.read_bytes() == before


def test_a_missing_ledger_and_a_busy_port_get_a_message(url, ledger):
    with pytest.raises(InputError, match="no such ledger"), serving(ledger.with_name("none.tsv")):
        pass
    with pytest.raises(UsageError, match="cannot listen"), serving(ledger, port=urlsplit(url).port):
        pass


def test_changes_from_elsewhere_appear(url, ledger, open_tab):
    tab = open_tab(url)
    assert tab[".tile b"].all_text_contents() == ["5", "1", "0", "0", "0", "1"]
    with editing(ledger) as book:
        book.rows[BANK.key] = replace(BANK, text="Steilhang")
        del book.rows[LAKE.key]
        weir = row("weir", "weir", "Wehr")
        book.rows[weir.key] = weir
    tab.shows("#message", "3 labels changed outside this page")
    assert tab.sources() == ["steep bank", "flat bank", "stream", "river", "clay", "weir"]
    assert tab.text(".translation") == "Steilhang"


def test_a_second_tab_overrules_nothing_that_it_has_not_seen(url, ledger, open_tab):
    first, second = open_tab(url), open_tab(url)
    second.press("e", "x")
    first.press("a")
    first.saved()
    second.press("Enter")
    second.shows("#alerts", "Not saved.*steep bank")
    assert second.text("#saving") == "Not everything was saved"
    assert read_ledger(ledger).rows[BANK.key].text == BANK.text
    second.press("k", "1")  # what was typed is on offer
    second.shows("#saving", "Not everything")
    assert read_ledger(ledger).rows[BANK.key].text == "x"


def test_comments_written_at_the_same_time_are_both_kept(url, ledger, open_tab):
    tab = open_tab(url)
    tab.press("c", "b")
    record(ledger, [Decision(BANK.key, Action.COMMENT, comment="a")])
    tab.press("Enter")
    tab.saved()
    assert read_ledger(ledger).rows[BANK.key].comment == "a | b"


def test_undo_leaves_a_later_decision_alone(url, ledger, open_tab):
    tab = open_tab(url)
    tab.press("a")
    tab.saved()
    record(ledger, [Decision(BANK.key, Action.APPROVE, "Ufer")])
    tab.press("u")
    tab.shows("#alerts", "cannot be undone")
    assert read_ledger(ledger).rows[BANK.key].text == tab.text(".translation") == "Ufer"


def test_steps_wait_while_the_ledger_is_away(url, ledger, open_tab):
    tab = open_tab(url)
    away = ledger.rename(ledger.with_name("away"))
    tab.press("a", "r")
    tab.shows("#saving", "2 steps not saved")
    assert "no such ledger" in tab.text("#alerts")
    away.rename(ledger)
    tab.saved()
    rows = read_ledger(ledger).rows
    assert (rows[BANK.key].state, rows[LAKE.key].state) == (State.APPROVED, State.REJECTED)
    assert tab.text("#alerts") == ""


def test_what_a_stopped_server_missed_can_be_downloaded(ledger, open_tab):
    with serving(ledger) as address:
        tab = open_tab(address)
        tab.press("a")
        tab.saved()
    tab.press("r", "k")
    tab.enter("e", "See")
    tab.press("a", "u")
    tab.shows("#saving", "not saved")
    assert not record(ledger, read_decisions(tab.download(), "de")).conflicts
    rows = read_ledger(ledger).rows
    assert [rows[one.key].trusted for one in (BANK, LAKE, FLAT)] == [True, True, False]
    assert rows[LAKE.key].text == "See"


def test_a_glossary_that_takes_no_terms_holds_up_no_decision(ledger, open_tab):
    with serving(ledger, "glossary.tbx") as address:
        tab = open_tab(address)
        tab.press("g", "Enter", "a")
        tab.shows("#saving", "Not everything")
        assert "TSV or CSV" in tab.text("#alerts")
        assert read_ledger(ledger).rows[BANK.key].trusted
