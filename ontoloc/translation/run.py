"""The way of a list of requests: settle, gather candidates, weigh the evidence, choose."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from ontoloc.concepts import Role
from ontoloc.proposals import Context, Proposal, Request
from ontoloc.translation import notes
from ontoloc.translation.choosing import Chooser
from ontoloc.translation.draft import Draft
from ontoloc.translation.evidence.table import Table, weigh
from ontoloc.translation.gathering import Gatherer
from ontoloc.translation.grammar import grammar_of
from ontoloc.translation.inputs import model_input, shaped
from ontoloc.translation.intake import Intake
from ontoloc.translation.knowledge import Knowledge
from ontoloc.translation.memory import Memory
from ontoloc.translation.register import Register
from ontoloc.translation.resources import Resources
from ontoloc.translation.settling import settle

PORTION = 20_000  # requests whose candidates are in memory at once
_MOST_PIECES = 480  # Marian has 512 positions


class Run:
    def __init__(self, resources: Resources, context: Context) -> None:
        self._resources = resources
        memory = Memory([*context.trusted, *resources.remembered], grammar_of(resources.source))
        self.knowledge = Knowledge(
            resources.source, resources.target, context, memory, resources.glossary, resources.lexicon
        )
        self._register = Register(self.knowledge)

    def propose(self, requests: Sequence[Request]) -> Iterator[tuple[Request, Proposal]]:
        with self._resources.observer.task(
            f"Translating into {self.knowledge.target}", len(requests)
        ) as advance:
            for portion in _portions(requests):
                parts = [notes.parts_of(request) for request in portion]
                flat = list(dict.fromkeys(part for some in parts for part in some))
                answers = self._answer(flat, _scaled(advance, len(portion), len(flat)))
                for request, some in zip(portion, parts, strict=True):
                    proposal = notes.joined(request, [answers[part] for part in some])
                    yield request, self._register.flagged(request, proposal)

    def table(self, drafts: Sequence[Draft], advance: Callable[[int], None] = lambda done: None) -> Table:
        """The drafts' candidates, and the evidence on them."""
        with self._resources.decoder.working():
            self.gather(drafts, advance)
            wait_for_scores = self._gatherer.score(drafts)
            return weigh(drafts, self.knowledge, self._resources.scorer.result(), wait_for_scores)

    def gather(self, drafts: Sequence[Draft], advance: Callable[[int], None]) -> None:
        """The candidates alone."""
        _ = self._resources.scorer  # loads meanwhile
        self._gatherer.gather(drafts, advance)

    def draft(self, request: Request) -> Draft:
        shape = shaped(request.text, self.knowledge, self._resources.decoder.tokenizer)
        reads_context = self._resources.model.card.reads_context and request.role is not Role.NOTE
        text = model_input(shape.text, request.concept, self.knowledge) if reads_context else shape.text
        return Draft(request, shape, text, self.knowledge.glossary.inside(shape.text))

    def _answer(self, requests: list[Request], advance: Callable[[int], None]) -> dict[Request, Proposal]:
        answers, drafts, synonyms = {}, [], []
        unsettled = set()
        for request in sorted(requests, key=lambda request: request.role is not Role.PREFERRED):
            if proposal := settle(request, self.knowledge, self._register):
                answers[request] = proposal
                if request.concept in unsettled and request.role is not Role.PREFERRED:
                    synonyms.append(request)
            elif self._fits(draft := self.draft(request)):
                drafts.append(draft)
                unsettled.add(request.concept)
            else:
                answers[request] = Proposal("", reason="it is longer than the model can read")
        advance(len(answers))
        if drafts:
            chooser = Chooser(self.knowledge, self._resources.ranker, self._register)
            answers |= {
                draft.request: proposal for draft, proposal in chooser.choose(self.table(drafts, advance))
            }
        for draft in drafts:
            if not draft.candidates:
                answers[draft.request] = Proposal("", reason=f"no sound translation: {draft.defect}")
        # A synonym that was settled before its concept's preferred label was chosen may turn out to be it.
        answers |= {request: self._register.rechecked(request, answers[request]) for request in synonyms}
        return answers

    def _fits(self, draft: Draft) -> bool:
        tokenizer = self._resources.decoder.tokenizer
        return (
            len(draft.input) < _MOST_PIECES / 2 or len(tokenizer.source_pieces(draft.input)) <= _MOST_PIECES
        )

    @cached_property
    def _gatherer(self) -> Gatherer:
        resources = self._resources
        trained = resources.model.card.reads_context
        intake = Intake(self.knowledge, resources.decoder.tokenizer, trained)
        return Gatherer(resources.decoder, intake, resources.settings.fast)


def _portions(requests: Sequence[Request]) -> Iterator[list[Request]]:
    """A concept's labels stay together."""
    by_concept: dict[str, list[Request]] = {}
    for request in requests:
        by_concept.setdefault(request.concept, []).append(request)
    portion: list[Request] = []
    for labels in by_concept.values():
        portion += labels
        if len(portion) >= PORTION:
            yield portion
            portion = []
    if portion:
        yield portion


def _scaled(advance: Callable[[int], None], total: int, steps: int) -> Callable[[int], None]:
    """Reports ``steps`` sentences and labels as ``total`` requests."""
    done = 0

    def step(count: int) -> None:
        nonlocal done
        advance((done + count) * total // steps - done * total // steps)
        done += count

    return step
