"""The baseline: what the bare model writes, unshaped and unchecked."""

from collections.abc import Iterator, Sequence

from ontoloc.nmt.decoder import Search
from ontoloc.proposals import Proposal, Request
from ontoloc.translation.resources import Resources

_SEARCH = Search(beam=4, hypotheses=4, length_penalty=1)


def propose_plainly(requests: Sequence[Request], resources: Resources) -> Iterator[tuple[Request, Proposal]]:
    task = resources.observer.task("Translating with the bare model", len(requests))
    with task as advance, resources.decoder.working():
        for index, (best, *rest) in resources.decoder.decode([request.text for request in requests], _SEARCH):
            advance(1)
            others = tuple(hypothesis.text for hypothesis in rest)
            yield requests[index], Proposal(best.text, reason="model", alternatives=others)
