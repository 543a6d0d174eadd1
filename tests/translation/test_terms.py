"""Glossary, memory and lexicon."""

from dataclasses import replace

import pytest

from ontoloc.concepts import Pair, Role, Vocabulary
from ontoloc.proposals import Context, Flag, Request
from ontoloc.terminology import Entry, Kind
from ontoloc.translation import Engine, EngineSettings
from ontoloc.translation.glossary import Glossary
from ontoloc.translation.grammar import grammar_of
from ontoloc.translation.memory import Memory


def test_whole_label_hits_need_no_model(terms, vocabulary):
    settings = EngineSettings("no/such-model", glossaries=terms("car\tPKW"), memories=terms("lorry\tLaster"))
    engine = Engine("en", "de", settings)
    found = engine.propose(
        [Request("Car", "Car"), Request("lorry", "lorry")], Context(vocabulary(["Car", "lorry"]))
    )
    assert [(proposal.text, proposal.reason) for _, proposal in found] == [
        ("PKW", "glossary"),
        ("Laster", "memory"),
    ]
    assert engine.model_name == ""


@pytest.mark.parametrize(
    ("label", "entry", "wanted"),
    [
        ("disease of the vessels", "vessel\tGefäß", "der Gefäße"),
        ("company policy", "company\tBetrieb", "Betriebspolitik"),
        ("age limit", "age\tLebensalter", "Lebensaltersgrenze"),
        ("party statute", "statute\tSatzung", "Parteisatzung"),
        ("environmental protection", "protection\tSchonung", "Umweltschonung"),
        ("history of the labour market", "labour market\tStellenmarkt", "Geschichte des Stellenmarkt"),
    ],
)
def test_a_term_inside_a_label_is_inflected_or_compounded(label, entry, wanted, translate, terms):
    assert wanted not in translate(label)[label].text
    proposal = translate(label, glossaries=terms(entry))[label]
    assert wanted in proposal.text
    assert "glossary" in proposal.reason
    assert Flag.GLOSSARY not in proposal.flags


@pytest.mark.parametrize(
    ("entry", "label", "binds"),
    [
        (Entry("policy", "Politik"), "Social policies", True),
        (Entry("tax", "Steuer"), "local taxes", True),
        (Entry("labour market", "Arbeitsmarkt"), "labour-market policy", True),
        (Entry("C++", "", Kind.KEEP), "C++ compiler", True),
        (Entry("rat", "Ratte"), "interest rates", False),
        (Entry("labour market", "Arbeitsmarkt"), "labour, market and state", False),
        (Entry("WHO", "WHO"), "who", False),
        (Entry("C++", "", Kind.KEEP), "vitamin C", False),
        (Entry("Apple", "", Kind.KEEP), "apple", False),
    ],
)
def test_which_labels_a_term_binds(entry, label, binds):
    glossary = Glossary([entry], grammar_of("en"), grammar_of("de"))
    assert bool(glossary.inside(label) or glossary.whole(label)) == binds


@pytest.mark.parametrize(
    ("language", "entry", "translation", "breaches"),
    [
        ("de", Entry("", "Rasse", Kind.FORBIDDEN), "Dachterrasse", 0),
        ("de", Entry("", "Rasse", Kind.FORBIDDEN), "alte Rassen", 1),
        ("de", Entry("house", "Haus"), "Bau von Häusern", 0),
        ("de", Entry("species", "Art"), "Partei", 1),
        ("ru", Entry("economy", "экономика"), "рост экономики", 0),
        ("hi", Entry("book", "किताब"), "कुत्ता बस", 1),
    ],
)
def test_which_translations_follow_a_term(language, entry, translation, breaches):
    assert Glossary([], grammar_of("en"), grammar_of(language)).breaches(translation, [entry]) == breaches


def test_the_memory_tells_an_acronym_from_a_word():
    memory = Memory(
        [Pair("aids", "Hilfsmittel"), Pair("Turkey", "Türkei"), Pair("turkey", "Pute")], grammar_of("en")
    )
    found = [[pair.target for pair in memory.pairs_of(text)] for text in ("AIDS", "Aids", "turkey")]
    assert found == [[], ["Hilfsmittel"], ["Pute"]]


def test_forbidden_and_untranslatable_terms(translate, terms):
    rows = "ship\tSchiff\tforbidden", "Green Deal\t\tdo not translate"
    found = translate("ship", "costs of the Green Deal", glossaries=terms(*rows, header="en\tde\tstatus"))
    assert found["ship"].text
    assert "schiff" not in found["ship"].text.lower() or Flag.GLOSSARY in found["ship"].flags
    assert "Green Deal" in found["costs of the Green Deal"].text
    assert found["costs of the Green Deal"].text.startswith("Kosten")


def test_a_forbidden_wording_gives_way_to_the_next(translate, terms):
    first = translate("employee")["employee"].text
    second = translate("employee", glossaries=terms(f"employee\t{first}\tforbidden", header="en\tde\tstatus"))
    assert second["employee"].text
    assert first not in second["employee"].text


def test_a_label_that_cannot_obey_is_flagged(translate, terms):
    glossary = terms("tax\tZollzollzoll")  # a loop is never written
    assert Flag.GLOSSARY in translate("tax policy", glossaries=glossary)["tax policy"].flags


def test_repeated_segments_come_from_the_memory(translate):
    trusted = [
        Pair(f"{en}, unspecified", f"{de}, nicht näher bezeichnet", en)
        for en, de in [("Flu", "Grippe"), ("Gout", "Gicht")]
    ]
    proposal = translate("Disease, unspecified", trusted=trusted)["Disease, unspecified"]
    assert proposal.text in ("Krankheit, nicht näher bezeichnet", "Krankheiten, nicht näher bezeichnet")


def test_compounds_are_built_from_parts_that_the_memory_knows(translate):
    known = {
        "youth research": "Jugendforschung",
        "youth work": "Jugendarbeit",
        "family counselling": "Familienberatung",
        "career counselling": "Berufsberatung",
    }
    trusted = [Pair(source, target, source) for source, target in known.items()]
    memory = Memory(trusted, grammar_of("en"))
    assert (memory.parts("youth", head=False), memory.parts("counselling", head=True)) == (
        ["jugend"],
        ["beratung"],
    )
    assert translate("youth counselling", trusted=trusted)["youth counselling"].text == "Jugendberatung"


def test_a_mapped_concept_lends_its_label(engine, terms, vocabulary):
    concept = replace(vocabulary(["car"]).concepts["car"], matches=("http://example.org/auto",))
    memory = terms("http://example.org/auto\tmotor vehicle\tKraftfahrzeug", header="iri\ten\tde")
    ((_, proposal),) = engine(memories=memory).propose(
        [Request("car", "car")], Context(Vocabulary({"car": concept}))
    )
    assert (proposal.text, proposal.reason) == ("Kraftfahrzeug", "label of a mapped concept")


def test_lexicon_entries_compete(translate, terms):
    lexicon = terms(
        "conurbation\tBallungsraum",
        "labour market\tArbeitsmarkt",
        "water\tBewässerungsanlage",
        "water\tWasser",
    )
    lexicon += terms("labour\tArbeit", "market\tMarkt")
    found = translate("conurbation", "labour market", "water", "groundwater", lexicons=lexicon)
    assert (found["conurbation"].text, found["conurbation"].reason) == ("Ballungsraum", "dictionary")
    assert found["labour market"].reason == "dictionary and model agree"
    assert found["water"].text == "Wasser"
    assert Flag.UNKNOWN_WORD in found["groundwater"].flags
    assert not translate("groundwater", lexicons=lexicon)["groundwater"].flags, (
        "too few of the words are known"
    )
    assert Flag.UNKNOWN_WORD not in found["water"].flags


def test_a_synonym_never_repeats_the_preferred_label(engine, terms, vocabulary):
    requests = [
        Request("c", "labor market", Role.SYNONYM),
        Request("c", "job market", Role.SYNONYM),
        Request("c", "labour market"),
    ]
    found = dict(
        engine(glossaries=terms("job market\tArbeitsmarkt")).propose(requests, Context(vocabulary([])))
    )
    assert [found[request].text for request in requests] == ["", "", "Arbeitsmarkt"]
