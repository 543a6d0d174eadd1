"""What the page shows, and finding one's way in it."""

from dataclasses import replace

from ontoloc.ledger import State
from ontoloc.proposals import FLAG_SENTENCES, Flag
from ontoloc.review import Mode, write_report
from tests.review.sample import AWKWARD, LAKE, OVERVIEW, ROWS, VOCABULARY, concept, row, vocabulary_of

OPEN = ["steep bank", "lake", "flat bank", "stream", "river", "clay"]


def test_the_same_run_gives_the_same_bytes(tmp_path):
    for name in ("a.html", "b.html"):
        write_report(tmp_path / name, ROWS, VOCABULARY, OVERVIEW)
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()


def test_the_summary_counts_changes_coverage_and_confidence(open_report):
    gone = row("weir", "weir", "Wehr", retired=True, state=State.APPROVED)
    tab = open_report([*ROWS, gone])
    tiles = ["2 Added", "1 Changed", "0 Source changed", "1 Removed", "3 Kept", "1 Untranslated"]
    assert tab[".tile"].all_text_contents() == tiles
    assert "6 of 7 concepts" in tab.text("#coverage")
    assert "1 of 7 labels" in tab.text("#progress")
    tab.page.get_by_role("button", name="Confidence 20% to 30%: 1 label").press("Enter")
    assert tab.sources() == ["lake"]
    tab.press("Escape", "Escape")
    tab[".tile.removed"].press("Enter")
    tab.press("r")
    assert (tab.sources(), tab.states()) == (["weir"], ["Removed"])


def test_the_most_doubtful_label_comes_first_with_all_that_is_known(open_report):
    tab = open_report()
    assert tab.sources() == OPEN
    assert tab[".path button"].all_text_contents() == ["water", "river"]
    assert tab[".choice bdi"].all_text_contents() == ["steiles Ufer", "Steilufer"]
    assert tab["#evidence .note"].all_text_contents() == [FLAG_SENTENCES[Flag.INCONSISTENT]]
    assert tab.text(".prose") == "Land beside a river."
    assert dict(zip(*(tab[f"#evidence {tag}"].all_text_contents() for tag in ("dt", "dd")), strict=True)) == {
        "Confidence": "confidence15%",
        "Reason": "model",
        "Model score": "−1.25",
        "Fusion score": "0.81",
        "Without fusion": "Steilufer",
    }


def test_an_earlier_translation_and_source_are_shown_as_a_character_diff(open_report):
    tab = open_report([replace(LAKE, state=State.REOPENED, previous_source="lake shore")])
    assert tab["#wording del"].all_text_contents() == [" shore", "ufer"]
    assert tab["#wording ins"].all_text_contents() == ["n"]


def test_search_and_filters(open_report):
    tab = open_report([*ROWS, row("ecology", "ecology", "Ökologie"), row("bed", "stream bed", "Bett", 0.1)])
    for query, found in [
        ("BANK flach", ["flat bank"]),
        ("okolog", ["ecology"]),
        (LAKE.key.subject, ["lake"]),
    ]:
        tab.enter("/", query)
        assert tab.sources() == found
    tab.enter("/", "stream")
    assert tab.sources() == ["stream", "stream bed"]
    tab.enter("/", "(")
    assert tab.text("#empty") == "No label matches these filters."
    tab.press("a", "e", "Escape")
    for trait, found in [
        ("fusion", ["steep bank"]),
        ("inconsistent-term", ["steep bank"]),
        ("synonym", ["stream"]),
    ]:
        tab["#trait"].select_option(trait)
        assert tab.sources() == found
    tab["#trait"].select_option("")
    tab["#order"].select_option("hierarchy")
    assert tab.sources() == [
        "clay",
        "stream bed",
        "ecology",
        "lake",
        "river",
        "stream",
        "flat bank",
        "steep bank",
    ]


def test_the_tree_leads_branch_by_branch_and_into_cycles(open_report):
    tab = open_report()
    tab.press("b", "w", "ArrowRight", "ArrowRight", "Enter")
    assert tab[".branch .name"].all_text_contents() == ["Everything", "clay", "water", "river"]
    assert tab.sources() == ["steep bank", "flat bank", "stream", "river"]
    tab.press("a")
    assert tab[".branch .count"].all_text_contents() == [f"{count} to review" for count in (5, 1, 4, 3)]
    tab.press("b", "ArrowLeft", "ArrowUp", "Enter")
    assert tab.sources() == ["clay"]


def test_only_the_rows_in_view_exist_and_a_screen_reader_can_follow(open_report):
    rows = [row(f"c{n}", f"label {n}", f"Wort {n}", n / 5_500) for n in range(5_500)]
    tab = open_report(rows, vocabulary_of(*(concept(f"c{n}", f"label {n}") for n in range(5_500))))
    tab.press("End", "k")
    current = tab[f"#{tab['#list'].get_attribute('aria-activedescendant')}"]
    assert current.aria_snapshot().startswith(
        '- option "label 5498 Wort 5498 Proposed confidence 100%" [selected]'
    )
    assert [current.get_attribute(f"aria-{name}") for name in ("posinset", "setsize")] == ["5499", "5500"]
    assert 0 < current.bounding_box()["y"] - tab["#list"].bounding_box()["y"] < 600
    assert len(tab.sources()) < 30


def test_awkward_labels_stay_text_and_nothing_is_fetched(open_report):
    rows = [
        row(f"c{n}", text, text, n / 20, comment=text, model_score=float("nan"))
        for n, text in enumerate(AWKWARD)
    ]
    vocabulary = vocabulary_of(*(concept(f"c{n}", text) for n, text in enumerate(AWKWARD)))
    tab = open_report(rows, vocabulary, replace(OVERVIEW, title=AWKWARD[0], source="en-x-simple"))
    assert tab.sources() == tab["#list .target"].all_text_contents() == list(AWKWARD)
    assert tab.page.title() == f"{AWKWARD[0]} (de) – ontoloc"
    assert tab["#list .target bdi:dir(rtl)"].all_text_contents() == [AWKWARD[-1]]
    assert tab["[src], link[href^=http]"].count() == 0
    policy = tab["meta[http-equiv]"].get_attribute("content")
    assert policy.startswith("default-src 'none'")
    assert "connect-src" not in policy


def test_an_audit_says_what_its_rows_are(open_report):
    tab = open_report([row("water", "water", "Wasser")], overview=replace(OVERVIEW, mode=Mode.AUDIT))
    assert (tab.states(), tab[".tile"].count()) == (["In the file"], 0)
    tab.enter("e", "Gewässer")
    assert tab.states() == ["Accepted"]


def test_letter_keys_can_be_turned_off(open_report):
    tab = open_report()
    tab.press("?", "Space", "Escape", "r", "Enter")
    assert tab.states()[:2] == ["Accepted", "Proposed"]
