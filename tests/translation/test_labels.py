"""Labels are not sentences."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontoloc.concepts import Pair, Role, Vocabulary
from ontoloc.proposals import Context, Flag, Request
from ontoloc.translation.notes import sentences
from ontoloc.translation.soundness import defect

NOWHERE = Context(Vocabulary({}))
EXACTLY = {
    "Ecosystem": "Ökosystem",
    "Egypt": "Ägypten",
    "Austria": "Österreich",
    "Public relations": "Öffentlichkeitsarbeit",
    "km² per person": "km² pro Person",
    "WATER SUPPLY": "WASSERVERSORGUNG",
    "OECD COUNTRIES": "OECD-LÄNDER",
    "GATT": "GATT",
    "SOAP": "SOAP",
    "PubMed": "PubMed",
    "waterSupply": "Wasserversorgung",
    "water_supply": "Wasserversorgung",
    "C.02.1  Labour market": "C.02.1  Arbeitsmarkt",
    "3) Labour market": "3) Arbeitsmarkt",
    "19th century": "19. Jahrhundert",
    "social change": "sozialer Wandel",
    "Social change": "Sozialer Wandel",
    "007": "007",
    "=1+1": "=1+1",
}
KEPT = {
    "β-blocker therapy": "β",
    "§ 175 reform": "§ 175",
    "Ca2+ channel": "Ca2+",
    "IT SECURITY": "IT",
    "WHO GUIDELINES": "WHO",
    "coagulation factor VIII": "VIII",
    "H5N1 virus": "H5N1",
    "income < 500 €": "< 500 €",
    "Besançon agreement": "Besançon",
    "ICAO standards": "ICAO",
    "exposure to 2,3,7,8-TCDD": "2,3,7,8-TCDD",
}


@pytest.fixture(scope="module")
def proposals(translate):
    return {label: translate(label)[label] for label in [*EXACTLY, *KEPT]}


@pytest.mark.parametrize("label", EXACTLY)
def test_a_label_keeps_its_shape(label, proposals):
    assert proposals[label].text == EXACTLY[label]


@pytest.mark.parametrize("label", KEPT)
def test_codes_and_symbols_are_kept_in_every_wording(label, proposals):
    assert KEPT[label] in proposals[label].text
    assert all(defect(wording, label) is None for wording in proposals[label].alternatives)


def test_alternatives_differ_in_more_than_case_and_have_no_article_or_stop(proposals):
    for proposal in proposals.values():
        wordings = [proposal.text, *proposal.alternatives]
        assert len({wording.lower() for wording in wordings}) == len(wordings)
        assert not [wording for wording in wordings if re.match(r"(?i)(der|die|das) |.*\.$", wording)]


def test_the_public_hard_labels(translate, data):
    rows = (data.parent / "cases" / "hard-labels.tsv").read_text(encoding="utf-8").splitlines()[1:]
    cases = {source: wanted for source, _, wanted in (row.split("\t") for row in rows)}
    found = translate(*cases)
    for source, wanted in cases.items():
        assert defect(found[source].text, source) is None
        if " " not in wanted:
            assert found[source].text == wanted


def test_french_begins_as_the_source_does(translate):
    found = translate("social policy", "Economic growth", "labour market", target="fr")
    assert found["social policy"].text == "politique sociale"
    assert found["Economic growth"].text == "Croissance économique"
    assert found["labour market"].text == "marché du travail"


def test_french_gets_the_letters_that_the_model_lacks(translate):
    found = translate("thyroid gland", "acute pain", target="fr")
    assert (found["thyroid gland"].text, found["acute pain"].text) == ("glande thyroïde", "douleur aiguë")


def test_capitals_follow_the_vocabularys_habit(translate):
    habit = [Pair(f"public thing {n}", f"Öffentliches Ding {n}", f"c{n}") for n in range(9)]
    assert translate("social change", trusted=habit)["social change"].text == "Sozialer Wandel"


def test_swiss_german_has_no_sharp_s(translate):
    assert translate("street", target="de-CH")["street"].text == "Strasse"


def test_a_sentence_that_the_model_makes_up_is_not_written(translate):
    for proposal in translate("central location", "PubMed").values():
        assert not [text for text in (proposal.text, *proposal.alternatives) if "hotel" in text]


def test_an_untranslated_label_is_flagged(translate):
    assert Flag.SAME_AS_SOURCE in translate("Marketing")["Marketing"].flags


def test_a_note_is_translated_sentence_by_sentence(engine):
    note = Request("c", "The water is cold. It has 2 sources.", Role.NOTE)
    ((_, proposal),) = engine().propose([note], NOWHERE)
    assert proposal.text == "Das Wasser ist kalt. Es hat 2 Quellen."


def test_abbreviations_do_not_end_a_sentence():
    note = "A slope, e.g. a bank. Named by Prof. J. Smith in 1950. See Fig. 4."
    assert sentences(note) == ["A slope, e.g. a bank.", "Named by Prof. J. Smith in 1950.", "See Fig. 4."]


def test_a_label_past_the_limit_is_listed_and_not_cut(engine):
    found = dict(engine().propose([Request("a", "word " * 300), Request("b", "ж щ " * 240)], NOWHERE))
    assert [(proposal.text, proposal.reason) for proposal in found.values()] == [
        ("", "it is longer than 1,000 characters"),
        ("", "it is longer than the model can read"),
    ]


def test_a_rejected_wording_does_not_come_back(engine):
    ((_, proposal),) = engine().propose(
        [Request("c", "Labour market", rejected=frozenset({"arbeitsmarkt"}))], NOWHERE
    )
    assert proposal.text
    assert "Arbeitsmarkt" not in (proposal.text, *proposal.alternatives)


@pytest.mark.parametrize(
    ("text", "source", "cause"),
    [
        ("", "tax", "empty"),
        ("⁇kologie", "ecology", "cannot write"),
        ("Steuer Steuer Steuer", "tax", "repeats"),
        ("Wirtschaftswirtschaft", "business economics", "repeats"),
        ("Zeit der Zeit der", "time", "repeats"),
        ("Typ 1", "type 2", "changes 2"),
        ("Vitamin B 12", "vitamin B12", "changes B12"),
        ("Alpha-Strahlen", "α rays", "changes α"),
        ("Faktor VII", "factor VIII", "changes VIII"),
        ("Hepatitis A", "hepatitis B", "changes B"),
        ("5 g Salz", "5 mg of salt", "changes mg"),
        ("20 Grad", "-20 degrees", "changes -2"),
        ("Version 0,5", "version 5.0", "changes 5.0"),
        ("Typ-2-Diabetes", "type II diabetes", None),
        ("Zweiter Weltkrieg", "World War II", None),
        ("XIXe siècle", "19th century", None),
        ("CO₂-Ausstoß", "CO2 emissions", None),
        ("القرن ١٩", "19th century", None),
        ("1.000 Tonnen", "1,000 tonnes", None),
        ("2,5 % Zins", "2.5% interest", None),
        ("1990er Jahre", "1990s", None),
        ("Schifffahrt", "shipping", None),
        ("Bora Bora", "Bora Bora", None),
        ("Umweltpolitik", "περιβαλλοντική πολιτική", None),
    ],
)
def test_what_is_visibly_broken(text, source, cause):
    found = defect(text, source)
    assert found is None if cause is None else cause in found


@given(st.lists(st.text("abeST 12-(),.αÄ³§<_\t中", min_size=1, max_size=12).filter(str.strip), max_size=3))
def test_any_label_gets_a_sound_translation_or_a_reason(engine, labels):
    requests = [Request(str(number), label) for number, label in enumerate(labels)]
    found = dict(engine().propose(requests, NOWHERE))
    assert sorted(found) == sorted(requests)
    for request, proposal in found.items():
        assert proposal.reason
        assert 0 <= proposal.confidence <= 1
        assert "⁇" not in proposal.text
        if proposal.text and (digits := re.findall(r"\d", request.text)):
            assert sorted(re.findall(r"\d", proposal.text)) == sorted(digits)
