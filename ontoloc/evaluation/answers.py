"""Asking the translator for a test set's hidden labels."""

from typing import TYPE_CHECKING

from ontoloc.evaluation.datasets import Dataset
from ontoloc.proposals import Proposal

if TYPE_CHECKING:
    from ontoloc.translation import Engine


def answer(engine: "Engine", test: Dataset, memory: Dataset | None = None) -> list[Proposal]:
    """The proposal for each pair of ``test``, by an engine that sees no translations but ``memory``."""
    proposals = dict(engine.propose(test.requests(), test.context(memory)))
    return [proposals[test.request(pair)] for pair in test.pairs]
