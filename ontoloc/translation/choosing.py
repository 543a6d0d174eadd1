"""One choice for each draft, such that no two labels get in each other's way."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

from ontoloc.concepts import Role
from ontoloc.proposals import Proposal
from ontoloc.translation.checks import flags_of
from ontoloc.translation.draft import Candidate, Draft, Origin
from ontoloc.translation.evidence.hierarchy import SENSE_COLUMNS
from ontoloc.translation.evidence.table import GROUPS, Table
from ontoloc.translation.knowledge import Knowledge
from ontoloc.translation.ranker import Ranker
from ontoloc.translation.register import REPEATS, Register
from ontoloc.translation.words import same_key

ALTERNATIVES = 4
_CLOSE = 1.2  # in merit: an alternative this close to the best replaces it to avoid a clash


class Option(NamedTuple):
    candidate: Candidate
    merit: float
    confidence: float
    unfused: float  # the merit without fusion
    placed: float  # the part of the merit that the hierarchy gave for its sense
    cosine: float | None


@dataclass(frozen=True)
class Chooser:
    knowledge: Knowledge
    ranker: Ranker
    register: Register

    def choose(self, table: Table) -> Iterator[tuple[Draft, Proposal]]:
        """Preferred labels choose first, and among them the surest."""
        ranked = list(zip(table.drafts, self._options(table), strict=True)) if table.drafts else []
        ranked.sort(key=lambda item: (item[0].request.role is not Role.PREFERRED, -item[1][0].confidence))
        for draft, options in ranked:
            chosen = self._free(draft, options)
            if chosen is None:
                yield draft, replace(REPEATS, alternatives=self._alternatives(draft, options[0], options))
                continue
            proposal = self._proposal(draft, chosen, options, table)
            self.register.enter(draft.request, proposal.text)
            yield draft, proposal

    def _options(self, table: Table) -> Iterator[list[Option]]:
        merits = self.ranker.merits(table.values)
        columns = (
            merits,
            self.ranker.confidences(table, merits),
            self.ranker.without(*GROUPS["fusion"]).merits(table.values),
            merits - self.ranker.without(*SENSE_COLUMNS).merits(table.values),
        )
        cosines = [None] * len(merits) if table.cosines is None else table.cosines.tolist()
        rows = zip(*(column.tolist() for column in columns), cosines, strict=True)
        for draft in table.drafts:
            options = [Option(candidate, *next(rows)) for candidate in draft.candidates.values()]
            yield sorted(options, key=lambda option: -option.merit)

    def _free(self, draft: Draft, options: list[Option]) -> Option | None:
        request, best = draft.request, options[0]
        text = draft.shape.restore(best.candidate.text)
        rivals = self.register.rivals(request, text)
        repeats = self.register.repeats(request, text)
        if not rivals and not repeats:
            return best
        if same_key(request.text) in rivals:
            return best  # the hierarchy gave two concepts of one name no reason to differ
        for option in takewhile(lambda option: best.merit - option.merit < _CLOSE, options[1:]):
            text = draft.shape.restore(option.candidate.text)
            taken = self.register.rivals(request, text) or self.register.repeats(request, text)
            if not taken and not _inflects(option.candidate, best.candidate, self.knowledge):
                return option
        return None if repeats else best

    def _proposal(self, draft: Draft, chosen: Option, options: list[Option], table: Table) -> Proposal:
        candidate, best = chosen.candidate, options[0]
        unfused = max(options, key=lambda option: option.unfused)
        usage = table.neighbourhood.usage
        return Proposal(
            text=draft.shape.restore(candidate.text),
            confidence=round(chosen.confidence, 3),
            reason=self._reason(draft, chosen, options),
            alternatives=self._alternatives(draft, chosen, options),
            flags=tuple(flags_of(candidate.text, draft.text, draft.terms, self.knowledge, usage)),
            model_score=None if candidate.score is None else round(candidate.score, 2),
            fusion_score=None if chosen.cosine is None else round(chosen.cosine, 2),
            without_fusion=""
            if unfused is best or chosen is not best
            else draft.shape.restore(unfused.candidate.text),
        )

    def _alternatives(self, draft: Draft, chosen: Option, options: list[Option]) -> tuple[str, ...]:
        shown = [chosen.candidate]
        for candidate in (option.candidate for option in options if option is not chosen):
            # A glossary term is tried with every ending, and most of those make no word.
            tried = candidate.origins == {Origin.GLOSSARY} and any(_starts_alike(candidate, c) for c in shown)
            if not tried and not self.register.repeats(draft.request, candidate.text):
                shown.append(candidate)
        texts = {same_key(text): text for text in (draft.shape.restore(one.text) for one in shown)}
        return tuple(texts.values())[1 : ALTERNATIVES + 1]

    def _reason(self, draft: Draft, chosen: Option, options: list[Option]) -> str:
        origins = chosen.candidate.origins
        reason = next(reason for needed, reason in _REASONS if needed <= origins)
        if any(term.source for term in draft.terms) and not self.knowledge.glossary.breaches(
            chosen.candidate.text, draft.terms
        ):
            return "model, following the glossary"
        if chosen is not options[0]:
            return f"{reason}; the first choice is another label's"
        if chosen is not max(options, key=lambda option: option.merit - option.placed):
            return f"{reason}; fits the hierarchy"
        return reason


_REASONS: tuple[tuple[set[Origin], str], ...] = (
    ({Origin.MEMORY, Origin.MODEL}, "memory and model agree"),
    ({Origin.MEMORY}, "memory"),
    ({Origin.LEXICON, Origin.MODEL}, "dictionary and model agree"),
    ({Origin.LEXICON}, "dictionary"),
    ({Origin.MODEL}, "model"),
    ({Origin.CONTEXT}, "model, reading the label within its hierarchy"),
    ({Origin.SEGMENTS}, "segments from the memory"),
    ({Origin.COMPOUND}, "compound built from its parts"),
    ({Origin.SOURCE}, "kept as in the source"),
    (set(), "model"),
)


def _starts_alike(one: Candidate, other: Candidate) -> bool:
    return [word[:4] for word in one.words] == [word[:4] for word in other.words]


def _inflects(one: Candidate, other: Candidate, knowledge: Knowledge) -> bool:
    """A plural does not tell two concepts apart."""
    return knowledge.grammar.stem(one.folded) == knowledge.grammar.stem(other.folded)
