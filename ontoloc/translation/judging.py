"""Doubts about translations that people made.

Many good labels are no literal translation, so a low score alone says little. What tells more is a
neighbouring concept that explains the label better than its own concept does.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from rapidfuzz.distance import Indel

from ontoloc.concepts import Pair
from ontoloc.proposals import Context, Flag, Proposal, Request
from ontoloc.translation.checks import flags_of
from ontoloc.translation.choosing import ALTERNATIVES, Register
from ontoloc.translation.draft import Draft
from ontoloc.translation.memory import Memory
from ontoloc.translation.neighbourhood import relatives
from ontoloc.translation.resources import Resources
from ontoloc.translation.run import PORTION, Run
from ontoloc.translation.words import folded, same_key

_RIVALS = 2  # the neighbours that the model is asked about
_FAMILY = 60
_TEMPERATURE = 3  # of log-probabilities, which overstate their certainty
_FLAG_COST = 0.85


def judge(pairs: Sequence[Pair], resources: Resources, context: Context) -> list[Proposal]:
    run = Run(resources, replace(context, trusted=()))  # a label is no evidence for itself
    register = Register(run.knowledge)
    usage = Memory(pairs, run.knowledge.source_grammar).usage
    proposals = []
    with (
        resources.observer.task("Weighing the translations", len(pairs)) as advance,
        resources.decoder.working(),
    ):
        for start in range(0, len(pairs), PORTION):
            portion = pairs[start : start + PORTION]
            drafts = [run.draft(Request(pair.concept, pair.source[:400])) for pair in portion]
            run.table(drafts, advance)
            for pair, draft, proposal in zip(
                portion, drafts, _weighed(portion, drafts, resources, context), strict=True
            ):
                flags = [
                    *proposal.flags,
                    *flags_of(pair.target, pair.source, draft.terms, run.knowledge, usage),
                ]
                if same_key(context.taken.get(pair.concept, "")) == same_key(pair.target) and register.rivals(
                    draft.request, pair.target
                ):
                    flags.append(Flag.SHARED_LABEL)
                confidence = round(proposal.confidence * _FLAG_COST ** len(flags), 4)
                proposals.append(replace(proposal, confidence=confidence, flags=tuple(flags)))
    return proposals


def _weighed(
    pairs: Sequence[Pair], drafts: list[Draft], resources: Resources, context: Context
) -> list[Proposal]:
    texts = [pair.target.removeprefix(d.shape.notation)[:400] for pair, d in zip(pairs, drafts, strict=True)]
    scorer = resources.scorer.result()
    sources = targets = np.zeros((len(pairs), 1), np.float32)
    foreign = [False] * len(pairs)
    if scorer:
        sources = scorer.embed([draft.text for draft in drafts], scorer.source)
        targets = scorer.embed(texts, scorer.target)
        foreign = (scorer.target_probability(texts) < 0.02).tolist()
    places: dict[str, int] = {}
    for index, pair in enumerate(pairs):
        places.setdefault(pair.concept, index)

    def fit(label: int, concept: int) -> float:
        """A cheap measure of how well a concept explains a label."""
        spelling = folded(texts[label])
        wordings = [candidate.folded for candidate in drafts[concept].candidates.values()]
        likeness = max((Indel.normalized_similarity(spelling, wording) for wording in wordings), default=0)
        return likeness + float(targets[label] @ sources[concept]) / 2

    contests = []
    for index, pair in enumerate(pairs):
        concept = context.vocabulary.concepts.get(pair.concept)
        near = (
            [places[iri] for iri in relatives(concept, context.vocabulary, _FAMILY) if iri in places]
            if concept
            else []
        )
        near = [other for other in near if same_key(pairs[other].source) != same_key(pair.source)]
        contests.append([index, *sorted(near, key=lambda other, label=index: -fit(label, other))[:_RIVALS]])  # type: ignore[misc]
    asked = [(label, concept) for label, contest in enumerate(contests) for concept in contest]
    questions = [(drafts[concept].text, texts[label]) for label, concept in asked]
    scores = {asked[index]: scored for index, scored in resources.decoder.score(questions)}

    proposals = []
    for label, (own, *rivals) in enumerate(contests):
        merits = {c: scores[label, c].score / _TEMPERATURE + 4 * fit(label, c) for c in (own, *rivals)}
        rival = max(rivals, key=merits.__getitem__, default=None)
        lead = merits[own] - merits[rival] if rival is not None else math.inf
        scored = scores[label, own]
        plausible = 0.5 + 0.5 * math.exp(scored.score / (scored.pieces + 1))
        misplaced = rival is not None and lead < -2
        others = [c.text for c in drafts[label].candidates.values() if c.key != same_key(texts[label])]
        proposals.append(
            Proposal(
                pairs[label].target,
                confidence=plausible / (1 + math.exp(min(-lead / 2, 30))),
                reason=f"fits '{pairs[rival].source}' better" if misplaced and rival is not None else "",
                alternatives=tuple(map(drafts[label].shape.restore, others[:ALTERNATIVES])),
                flags=(Flag.FITS_OTHER,) * misplaced + (Flag.WRONG_LANGUAGE,) * foreign[label],
                model_score=round(scored.score, 2),
                fusion_score=round(float(targets[label] @ sources[label]), 2) if scorer else None,
            )
        )
    return proposals
