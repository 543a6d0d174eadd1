"""Filling drafts with candidates, while keeping the model's workers busy."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from ontoloc.nmt.decoder import Decoder, Hypothesis, Search
from ontoloc.translation.draft import Candidate, Draft, Origin
from ontoloc.translation.intake import Intake
from ontoloc.translation.obedience import keep_obedient
from ontoloc.translation.repair import LOST_CAPITAL
from ontoloc.translation.sources.capitals import choose_capitals, with_chosen_capitals
from ontoloc.translation.sources.compounds import offer_compounds
from ontoloc.translation.sources.context import in_doubt, input_after_parent, offer_in_context
from ontoloc.translation.sources.glossary import glossary_inputs, offer_with_terms
from ontoloc.translation.sources.heads import offer_heads
from ontoloc.translation.sources.lexicon import offer_senses
from ontoloc.translation.sources.masking import masked_input, offer_unmasked
from ontoloc.translation.sources.memory import offer_remembered
from ontoloc.translation.sources.singular import offer_singular

_GREEDY = Search(beam=1, hypotheses=1)
_BEAM = Search(beam=3, hypotheses=4)
_NARROW_BEAM = Search(beam=2, hypotheses=2)
_TRAINED_BEAM = Search(beam=6, hypotheses=8)
_SHORT = 3  # words. For longer labels, a wider beam seldom holds the right translation either
_SECOND_READING = Search(beam=6, hypotheses=6)
_NOT_SCORED = {Origin.SOURCE, Origin.CONTEXT}
_SCORED_SENSES = 3  # scoring a wording costs a third of decoding a label


@dataclass(frozen=True)
class Gatherer:
    decoder: Decoder
    intake: Intake
    fast: bool

    def gather(self, drafts: Sequence[Draft], advance: Callable[[int], None]) -> None:
        """Add every candidate."""
        knowledge = self.intake.knowledge
        searches = defaultdict(list)
        for draft in drafts:
            searches[self._search(draft)].append((draft, draft.input))
        first = [self._read(inputs, search) for search, inputs in searches.items()]
        waiting, doubtful = [], []
        for draft, hypotheses in chain.from_iterable(first):
            # A trained model has the parent in its input already.
            if not (self.fast or self.intake.trained) and in_doubt(draft, hypotheses[0], knowledge):
                doubtful.append(draft)
            texts = [self.intake.mend(hypothesis.text, draft.text) for hypothesis in hypotheses]
            if any(map(LOST_CAPITAL.search, texts)):
                waiting.append((draft, texts, hypotheses))
            else:
                self._fill(draft, texts, hypotheses)
            advance(1)
        in_context = self._read(((d, input_after_parent(d, knowledge)) for d in doubtful), _GREEDY)
        self._fill_with_capitals(waiting)
        for draft, (hypothesis,) in in_context:
            offer_in_context(draft, hypothesis, self.intake)
        offer_heads(drafts, self.intake)
        self._read_again(drafts)

    def score(self, drafts: Sequence[Draft]) -> Callable[[], None]:
        """Start scoring the candidates that the model did not write. Returns a function that waits for it."""
        wanted = defaultdict(list)
        for draft in drafts:
            for candidate in _worth_scoring(draft):
                wanted[draft.input, candidate.text].append(candidate)
        groups = list(wanted.values())
        results = self.decoder.score(list(wanted))

        def wait() -> None:
            for index, scored in results:
                for candidate in groups[index]:
                    candidate.score = scored.score

        return wait

    def _search(self, draft: Draft) -> Search:
        if self.fast:
            return _GREEDY
        if self.intake.trained:
            return _TRAINED_BEAM
        return _BEAM if len(draft.words) <= _SHORT else _NARROW_BEAM

    def _read(
        self, inputs: Iterable[tuple[Draft, str | None]], search: Search
    ) -> Iterator[tuple[Draft, list[Hypothesis]]]:
        """Start decoding each distinct input, once."""
        readers = defaultdict(list)
        for draft, text in inputs:
            if text is not None:
                readers[text].append(draft)
        groups = list(readers.values())
        results = self.decoder.decode(list(readers), search)
        return ((draft, hypotheses) for index, hypotheses in results for draft in groups[index])

    def _fill(self, draft: Draft, texts: list[str], hypotheses: list[Hypothesis]) -> None:
        for text, hypothesis in zip(texts, hypotheses, strict=True):
            self.intake.offer(draft, text, Origin.MODEL, hypothesis)
        offer_senses(draft, self.intake)
        offer_remembered(draft, self.intake)
        if not self.fast:
            offer_compounds(draft, self.intake)
            offer_singular(draft, self.intake)
        if len(draft.words) == 1 and (draft.text.isupper() or (draft.candidates and not self.fast)):
            self.intake.offer(draft, draft.text, Origin.SOURCE)

    def _fill_with_capitals(self, waiting: list[tuple[Draft, list[str], list[Hypothesis]]]) -> None:
        lost = [
            (d.input, rest)
            for d, texts, _ in waiting
            for text in texts
            for rest in LOST_CAPITAL.findall(text)
        ]
        letters = choose_capitals(lost, self.decoder, self.intake.knowledge)
        for draft, texts, hypotheses in waiting:
            self._fill(
                draft, [with_chosen_capitals(text, draft.input, letters) for text in texts], hypotheses
            )

    def _read_again(self, drafts: Sequence[Draft]) -> None:
        """For the few labels that lack a sound candidate, or one that follows the glossary."""
        knowledge = self.intake.knowledge
        masked = self._read(((draft, masked_input(draft)) for draft in drafts), _SECOND_READING)
        bound = {draft: inputs for draft in drafts if (inputs := glossary_inputs(draft, knowledge))}
        texts = list(dict.fromkeys(text for inputs in bound.values() for text in inputs))
        readings = {texts[index]: found for index, found in self.decoder.decode(texts, _SECOND_READING)}
        for draft, inputs in bound.items():
            offer_with_terms(draft, inputs, readings, self.intake)
        for draft, hypotheses in masked:
            offer_unmasked(draft, hypotheses, self.intake)
        for draft in drafts:
            keep_obedient(draft, self.intake)


def _worth_scoring(draft: Draft) -> list[Candidate]:
    unscored = [c for c in draft.candidates.values() if c.score is None and c.origins - _NOT_SCORED]
    senses = [candidate for candidate in unscored if candidate.origins - _NOT_SCORED == {Origin.LEXICON}]
    return [candidate for candidate in unscored if candidate not in senses[_SCORED_SENSES:]]
