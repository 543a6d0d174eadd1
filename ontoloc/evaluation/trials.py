"""One test set, translated by the system under test and by its plain base model."""

import re
from dataclasses import dataclass
from pathlib import Path

from ontoloc.errors import UsageError
from ontoloc.evaluation.datasets import Dataset
from ontoloc.evaluation.latent import Disentanglement, disentanglement
from ontoloc.evaluation.plot import check_plot, plot_spaces
from ontoloc.nmt import Model
from ontoloc.progress import SILENT, Observer
from ontoloc.proposals import Proposal
from ontoloc.translation import Engine, EngineSettings

_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")


@dataclass(frozen=True)
class Trial:
    test: Dataset
    proposals: list[Proposal]  # one for each pair of ``test``
    baseline: list[Proposal]
    model: Model
    base: Model
    module: Disentanglement | None  # None without fusion


def answer(engine: Engine, test: Dataset, memory: Dataset | None = None) -> list[Proposal]:
    """The proposal for each pair of ``test``, by an engine that sees no translations but ``memory``."""
    proposals = dict(engine.propose(test.requests(), test.context(memory)))
    return [proposals[test.request(pair)] for pair in test.pairs]


def run_trial(
    test: Dataset,
    settings: EngineSettings,
    observer: Observer = SILENT,
    *,
    memory: Dataset | None = None,
    base: str | None = None,
    plot: Path | None = None,
) -> Trial:
    """``base`` is the model to compare with; by default, the one that the tested model started from."""
    engine = Engine(test.source, test.target, settings, observer)
    model = engine.resources.model
    base = base or _recorded_base(model) or settings.model or model.card.name
    plain = Engine(test.source, test.target, EngineSettings(base, settings.device, plain=True), observer)
    base_model = plain.resources.model  # now, so that a missing one costs no translating
    if plot:
        check_plot(plot)
        if not engine.resources.fusion_folder:
            raise UsageError("there is nothing to plot: with these settings, no fusion module is used")

    proposals = answer(engine, test, memory)
    scorer = engine.resources.scorer.result()
    if scorer and plot:
        with observer.task("Plotting the latent spaces"):
            plot_spaces(scorer, test, plot)
    module = disentanglement(scorer, test) if scorer else None
    return Trial(test, proposals, answer(plain, test), model, base_model, module)


def _recorded_base(model: Model) -> str | None:
    """A folder that has gone, or was on another machine, must not be looked for on the hub."""
    name: str | None = model.card.training.get("base")
    if name and not (_HUB_NAME.fullmatch(name) or Path(name).is_dir()):
        raise UsageError(f"{model.folder} was trained from {name}, which is not here: name it with --base")
    return name
