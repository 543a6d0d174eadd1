"""Senses, clashes, checks, fusion and the ranker."""

import numpy as np
import pytest

from ontoloc.concepts import Pair
from ontoloc.evaluation import read_dataset
from ontoloc.proposals import Context, Flag
from ontoloc.translation.checks import flags_of
from ontoloc.translation.evidence.table import COLUMNS
from ontoloc.translation.fitting import fit_ranker
from ontoloc.translation.ranker import Ranker
from ontoloc.translation.run import Run
from ontoloc.translation.tuning import best_beta, fusion_only, lesson_of
from ontoloc.translation.usage import Usage


def test_the_parent_decides_the_sense(translate):
    assert translate("rivers > bank")["rivers > bank"].text == "Ufer"
    found = translate("rivers > bank", "finance > bank")
    assert (found["rivers > bank"].text, found["finance > bank"].text) == ("Ufer", "Bank")
    assert "hierarchy" in found["rivers > bank"].reason


def test_a_lexicons_gloss_decides_a_sense_that_the_model_lacks(translate, terms):
    lexicon = terms(
        "vessel\tGefäß\tin anatomy, a tube for blood", "vessel\tSchiff\tshipping", header="en\tde\tabstract"
    )
    found = translate("anatomy > vessel", "shipping > vessel", lexicons=lexicon)
    assert (found["anatomy > vessel"].text, found["shipping > vessel"].text) == ("Gefäß", "Schiff")


def test_a_narrower_concept_decides_a_sense_that_the_model_lacks(translate):
    found = translate("anatomy > vessel > blood vessel", "shipping > vessel > cargo vessel")
    assert (found["anatomy > vessel"].text, found["shipping > vessel"].text) == ("Gefäß", "Schiff")


def test_the_memorys_sense_is_not_forced_on_another_branch(translate):
    found = translate("rivers > bank", "finance > bank", trusted=[Pair("bank", "Ufer", "rivers > bank")])
    assert found["finance > bank"].text == "Bank"


def test_a_term_is_translated_as_in_the_parent(translate):
    text = translate("ion transport > Mg2+ transport")["ion transport > Mg2+ transport"].text
    assert "Mg2+" in text
    assert "Transport" in text


def test_two_concepts_get_two_labels_or_a_flag(translate):
    found = translate("labour market", "labor market", "employee", "worker", "staff member")
    for path, proposal in found.items():
        shared = any(other.text == proposal.text for key, other in found.items() if key != path)
        assert shared == (Flag.SHARED_LABEL in proposal.flags)
    assert Flag.SHARED_LABEL in found["labour market"].flags


def test_a_label_that_is_taken_gives_way_to_a_close_alternative(translate):
    alone = translate("employee")["employee"]
    beside = translate("employee", "staff", trusted=[Pair("staff", alone.text, "staff")])["employee"]
    assert beside.text in alone.alternatives


@pytest.mark.parametrize(
    ("source", "text", "flags"),
    [
        ("labour market", "Arbeitsmarkt", []),
        ("Internet", "internet", [Flag.SAME_AS_SOURCE]),
        ("type 2", "Typ 3", [Flag.CHANGED_CODE]),
        ("ICAO rules", "Regeln der IATA", [Flag.CHANGED_CODE]),
        ("protection of the marine environment", "Schutz", [Flag.ODD_LENGTH]),
        ("bank (river)", "Ufer (Fluss", [Flag.BRACKETS]),
        ("a) bank", "a) Ufer", []),
        ("youth research", "Jugendstudien", [Flag.INCONSISTENT]),
        ("youth research", "Jugendforschung", []),
    ],
)
def test_checks(source, text, flags, engine, vocabulary):
    knowledge = Run(engine().resources, Context(vocabulary([]))).knowledge
    elsewhere = [
        (f"{en} research", f"{de}forschung")
        for en, de in [("peace", "Friedens"), ("market", "Markt"), ("brain", "Hirn")]
    ]
    assert flags_of(text, source, [], knowledge, Usage(elsewhere, knowledge.source_grammar)) == flags


def test_fusion_is_reported_and_can_be_turned_off(translate, examples):
    labels = [pair.source for pair in read_dataset([examples / "environment.ttl"], "en", "de").pairs]
    fused, unfused = translate(*labels), translate(*labels, fusion=False)
    assert all(proposal.fusion_score is not None for proposal in fused.values())
    assert all(proposal.fusion_score is None and not proposal.without_fusion for proposal in unfused.values())
    labels = [label for label in labels if "another" not in fused[label].reason + unfused[label].reason]
    changed = {label: fused[label].without_fusion for label in labels if fused[label].without_fusion}
    assert changed == {
        label: unfused[label].text for label in labels if fused[label].text != unfused[label].text
    }


def test_fitting_learns_weights_and_a_calibrated_confidence(engine, examples):
    dataset = read_dataset([examples / "environment.ttl"], "en", "de")
    lesson = lesson_of(engine().resources, dataset.pairs, dataset.context())
    wrong = Ranker({"score": -1, "fusion": 7}, {})
    fitted = fit_ranker([lesson], wrong, 1, left_out=["links"], held=["fusion"])
    assert lesson.hits(fitted) > lesson.hits(wrong) + 20
    assert fitted.weights["fusion"] == 7
    assert "links" not in fitted.weights
    merits = fitted.merits(lesson.table.values)
    firsts = lesson.firsts(merits)
    confidences, right = fitted.confidences(lesson.table, merits)[firsts], lesson.right[firsts]
    assert np.mean(confidences) == pytest.approx(np.mean(right), abs=0.03)
    assert np.mean(confidences[right]) > np.mean(confidences[~right]) + 0.1


def test_beta_follows_how_well_fusion_tells_the_right_candidate(engine, examples):
    dataset = read_dataset([examples / "environment.ttl"], "en", "de")
    lesson = lesson_of(engine().resources, dataset.pairs, dataset.context())
    column = COLUMNS.index("fusion")
    lesson.table.values[:, column] = np.where(lesson.right, 0, -1)
    beta = best_beta(lesson)
    assert lesson.hits(fusion_only(beta)) > lesson.hits(fusion_only(0))
    lesson.table.values[:, column] *= -1
    assert best_beta(lesson) == 0


def test_a_long_label_has_an_alternative_too(translate):
    label = "protection of the environment in developing countries"
    assert translate(label)[label].alternatives


def test_an_audit_doubts_labels_that_were_swapped(engine, vocabulary):
    labels = {"dog": "Katze", "cat": "Hund", "horse": "Pferd", "fish": "Fisch", "bird": "Federvieh"}
    pairs = [Pair(source, target, f"animal > {source}") for source, target in labels.items()]
    judged = engine().judge(pairs, Context(vocabulary([pair.concept for pair in pairs])))
    assert [proposal.text for proposal in judged] == list(labels.values())
    assert [Flag.FITS_OTHER in proposal.flags for proposal in judged] == [True, True, False, False, False]
    assert max(proposal.confidence for proposal in judged[:2]) < min(p.confidence for p in judged[2:])
    assert "Hund" in judged[0].alternatives
