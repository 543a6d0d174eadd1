"""The ways to start a training."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ontoloc.errors import UsageError
from ontoloc.evaluation import FOLDS, Dataset, read_dataset
from ontoloc.progress import SILENT, Observer
from ontoloc.training.result import TrainResult
from ontoloc.training.settings import TrainSettings
from ontoloc.training.splitting import split
from ontoloc.training.workspace import Workspace

_DEFAULTS = TrainSettings()


def train(
    paths: Sequence[Path],
    source: str,
    target: str,
    output: Path,
    settings: TrainSettings = _DEFAULTS,
    observer: Observer = SILENT,
    *,
    last_stage: int = 4,
    restart: bool = False,
) -> TrainResult | None:
    """``train_on`` the labels of these vocabularies, ledgers and tables that people have translated."""
    dataset = read_dataset(paths, source, target, observer)
    return train_on(dataset, output, settings, observer, last_stage=last_stage, restart=restart)


def train_on(
    dataset: Dataset,
    output: Path,
    settings: TrainSettings = _DEFAULTS,
    observer: Observer = SILENT,
    *,
    last_stage: int = 4,
    restart: bool = False,
) -> TrainResult | None:
    """Write a model folder, going on from what an earlier call has done unless told to ``restart``.

    There is no result before stage 4, nor in any but the first process under ``torchrun``.
    """
    if dataset.source == dataset.target:
        raise UsageError(f"the source and the target language are both {dataset.source}")
    if settings.from_scratch and (settings.base or not settings.corpus):
        raise UsageError("training from scratch needs a --corpus, and takes no --base")
    workspace = Workspace(output.resolve())
    workspace.check_output()
    parts = split(dataset, settings)

    from ontoloc.training.stages import run_stages

    return run_stages(parts, workspace, settings, observer, last_stage, restart)


def cross_validate(
    dataset: Dataset, settings: TrainSettings = _DEFAULTS, observer: Observer = SILENT
) -> Iterator[tuple[Dataset, Dataset, Path]]:
    """For each fold: the others, the fold itself, and a model trained on the others.

    A model is deleted when the next is asked for.
    """
    for number in range(FOLDS):
        training, test = dataset.split(number)
        if not test:
            continue
        observer.note(f"Fold {number}: {len(test):,} labels to test on.")
        with TemporaryDirectory(prefix="ontoloc-", ignore_cleanup_errors=True) as scratch:
            model = Path(scratch) / f"fold-{number}"
            train_on(training, model, settings, observer)
            yield training, test, model
