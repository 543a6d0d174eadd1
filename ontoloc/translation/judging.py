"""Doubts about translations that people made.

Many good labels are no literal translation, so a low score alone says little. What tells more is a
neighbouring concept that explains the label better than its own concept does.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel

from ontoloc.concepts import Pair
from ontoloc.disentangle import Scorer
from ontoloc.nmt.decoder import Decoder, Hypothesis
from ontoloc.proposals import Context, Flag, Proposal, Request
from ontoloc.translation.checks import flags_of
from ontoloc.translation.choosing import ALTERNATIVES
from ontoloc.translation.draft import Draft
from ontoloc.translation.knowledge import Knowledge
from ontoloc.translation.neighbourhood import relatives
from ontoloc.translation.register import Register
from ontoloc.translation.resources import Resources
from ontoloc.translation.run import PORTION, Run
from ontoloc.translation.usage import Usage
from ontoloc.translation.words import folded, same_key

_RIVALS = 2  # the neighbours that the model is asked about
_FAMILY = 60
_COMPARED = 400  # characters; the model could not read a label at the limit beside its translation
_TEMPERATURE = 3  # of log-probabilities, which overstate their certainty
_FIT_WEIGHT = 4
_CLEAR_LEAD = 2
_FLAG_COST = 0.85
_FOREIGN = 0.02  # z_lang's chance of the target language


class _Case(NamedTuple):
    pair: Pair
    draft: Draft  # what ontoloc would have made of the source
    text: str  # the translation, without its notation
    source_meaning: NDArray[np.float32]
    meaning: NDArray[np.float32]
    foreign: bool

    def fit(self, other: "_Case") -> float:
        """A cheap measure of how well the other's source explains this translation."""
        spelling, wordings = folded(self.text), other.draft.candidates.values()
        likeness = max((Indel.normalized_similarity(spelling, one.folded) for one in wordings), default=0)
        return likeness + float(self.meaning @ other.source_meaning) / 2


class _Claim(NamedTuple):
    """That a translation belongs to this case's concept."""

    case: _Case
    scored: Hypothesis
    merit: float


def judge(pairs: Sequence[Pair], resources: Resources, context: Context) -> list[Proposal]:
    run = Run(resources, replace(context, trusted=()))  # a label is no evidence for itself
    knowledge, decoder = run.knowledge, resources.decoder
    register = Register(knowledge)
    usage = Usage((pair[:2] for pair in pairs), knowledge.source_grammar)
    proposals = []
    with resources.observer.task("Weighing the translations", len(pairs)) as advance, decoder.working():
        for start in range(0, len(pairs), PORTION):
            portion = pairs[start : start + PORTION]
            drafts = [run.draft(Request(pair.concept, pair.source[:_COMPARED])) for pair in portion]
            run.gather(drafts, advance)
            scorer = resources.scorer.result()
            for claims in _claims(_cases(portion, drafts, scorer), knowledge, decoder):
                case = claims[0].case
                flags = flags_of(case.pair.target, case.pair.source, case.draft.terms, knowledge, usage)
                preferred = same_key(context.taken.get(case.pair.concept, "")) == same_key(case.pair.target)
                if preferred and register.rivals(case.draft.request, case.pair.target):
                    flags.append(Flag.SHARED_LABEL)
                proposals.append(_verdict(claims, flags, fused=scorer is not None))
    return proposals


def _cases(pairs: Sequence[Pair], drafts: list[Draft], scorer: Scorer | None) -> list[_Case]:
    texts = [p.target.removeprefix(d.shape.notation)[:_COMPARED] for p, d in zip(pairs, drafts, strict=True)]
    sources = targets = np.zeros((len(pairs), 1), np.float32)
    foreign = [False] * len(pairs)
    if scorer:
        sources = scorer.embed([draft.text for draft in drafts], scorer.source)
        targets = scorer.embed(texts, scorer.target)
        foreign = (scorer.target_probability(texts) < _FOREIGN).tolist()
    return list(map(_Case, pairs, drafts, texts, sources, targets, foreign))


def _claims(cases: list[_Case], knowledge: Knowledge, decoder: Decoder) -> list[list[_Claim]]:
    """For each translation: its own concept's claim, and then those of its likeliest neighbours."""
    by_concept = {case.pair.concept: case for case in reversed(cases)}
    contests = []
    for case in cases:
        iris = relatives(knowledge.concept(case.pair.concept), knowledge.context.vocabulary, _FAMILY)
        near = [by_concept[iri] for iri in iris if iri in by_concept]
        near = [other for other in near if same_key(other.pair.source) != same_key(case.pair.source)]
        contests.append([case, *sorted(near, key=case.fit, reverse=True)[:_RIVALS]])
    questions = [(other.draft.text, contest[0].text) for contest in contests for other in contest]
    scores = {questions[index]: scored for index, scored in decoder.score(questions)}

    def claim(case: _Case, other: _Case) -> _Claim:
        scored = scores[other.draft.text, case.text]
        return _Claim(other, scored, scored.score / _TEMPERATURE + _FIT_WEIGHT * case.fit(other))

    return [[claim(contest[0], other) for other in contest] for contest in contests]


def _verdict(claims: list[_Claim], flags: list[Flag], fused: bool) -> Proposal:
    (case, scored, merit), *others = claims
    rival = max(others, key=lambda claim: claim.merit, default=None)
    lead, reason = merit - rival.merit if rival else math.inf, ""
    if case.foreign:
        flags = [Flag.WRONG_LANGUAGE, *flags]
    if rival and lead < -_CLEAR_LEAD:
        flags, reason = [Flag.FITS_OTHER, *flags], f"fits '{rival.case.pair.source}' better"
    plausible = 0.5 + 0.5 * math.exp(scored.score / (scored.pieces + 1))
    wordings = [one.text for one in case.draft.candidates.values() if one.key != same_key(case.text)]
    return Proposal(
        case.pair.target,
        confidence=round(plausible * _FLAG_COST ** len(flags) / (1 + math.exp(min(-lead / 2, 30))), 4),
        reason=reason,
        alternatives=tuple(map(case.draft.shape.restore, wordings[:ALTERNATIVES])),
        flags=tuple(flags),
        model_score=round(scored.score, 2),
        fusion_score=round(float(case.meaning @ case.source_meaning), 2) if fused else None,
    )
