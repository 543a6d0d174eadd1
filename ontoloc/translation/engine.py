"""The translator of one language pair."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from ontoloc.concepts import Pair
from ontoloc.progress import SILENT, Observer
from ontoloc.proposals import Context, Proposal, Request
from ontoloc.translation.settings import EngineSettings

if TYPE_CHECKING:
    from ontoloc.translation.resources import Resources


class Engine:
    """Creating one costs nothing. What it loads for its first labels, it keeps for the next."""

    def __init__(
        self, source: str, target: str, settings: EngineSettings | None = None, observer: Observer = SILENT
    ) -> None:
        self.source = source
        self.target = target
        self.settings = settings or EngineSettings()
        self.observer = observer

    @cached_property
    def resources(self) -> Resources:
        from ontoloc.translation.resources import Resources

        return Resources(self.source, self.target, self.settings, self.observer)

    @property
    def model_name(self) -> str:
        """Empty for as long as no label has needed the model."""
        return self.resources.model.card.name if "model" in vars(self.resources) else ""

    def propose(self, requests: Sequence[Request], context: Context) -> Iterator[tuple[Request, Proposal]]:
        """A proposal for each request. They come in portions, so a caller can save its progress."""
        from ontoloc.translation.plain import propose_plainly
        from ontoloc.translation.run import Run

        if self.settings.plain:
            return propose_plainly(requests, self.resources)
        return Run(self.resources, context).propose(requests)

    def judge(self, pairs: Sequence[Pair], context: Context) -> list[Proposal]:
        """For each existing translation: how far it can be trusted, its flags, and what else it could be."""
        from ontoloc.translation.judging import judge

        return judge(pairs, self.resources, context)
