"""What is binding is not left to the ranker: glossary terms, acronyms and numbers."""

from collections.abc import Callable

from ontoloc.translation.draft import Candidate, Draft, Origin
from ontoloc.translation.intake import Intake
from ontoloc.translation.soundness import added_number, lost_acronym
from ontoloc.translation.words import same_key, words_of

_SURE = -1.0  # the log-probability above which the model knows an acronym's counterpart (SME, KMU)


def keep_obedient(draft: Draft, intake: Intake) -> None:
    """Drop each candidate that breaks more rules than another. If all break one, the checks say so."""
    if draft.terms:
        _keep_least(draft, lambda candidate: _is_bare_term(candidate, draft))
        _keep_least(draft, lambda candidate: intake.knowledge.glossary.breaches(candidate.text, draft.terms))
    if not intake.trained:
        _keep_least(draft, lambda candidate: _alters(candidate.text, draft.text) and not _attested(candidate))


def _is_bare_term(candidate: Candidate, draft: Draft) -> bool:
    """Whether it is one term's equivalent and nothing else, though the label says more."""
    shorter = (term.target for term in draft.terms if len(words_of(term.source)) < len(draft.words))
    return any(len(candidate.key.removeprefix(same_key(target))) <= 2 for target in shorter)


def _alters(text: str, source: str) -> bool:
    return lost_acronym(text, source) or added_number(text, source)


def _attested(candidate: Candidate) -> bool:
    known = not candidate.origins.isdisjoint((Origin.LEXICON, Origin.MEMORY))
    return known or (candidate.score is not None and candidate.score > _SURE)


def _keep_least(draft: Draft, faults: Callable[[Candidate], int]) -> None:
    counts = {key: faults(candidate) for key, candidate in draft.candidates.items()}
    least = min(counts.values(), default=0)
    draft.candidates = {key: candidate for key, candidate in draft.candidates.items() if counts[key] == least}
