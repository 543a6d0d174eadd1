"""``ontoloc evaluate``."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import click

from ontoloc.cli import printable
from ontoloc.cli.console import Terminal, print_json, print_table
from ontoloc.cli.options import (
    PATH,
    bundle,
    config_option,
    current_config,
    engine_options,
    existing_option,
    json_option,
    observer_options,
    source_option,
    target_option,
)
from ontoloc.errors import OntolocError, UsageError
from ontoloc.translation import EngineSettings

if TYPE_CHECKING:
    from ontoloc.evaluation import Dataset, Evaluation, Part, Trial

_TITLES = {
    "exact": "Exact match",
    "exact_cased": "Exact match, with case",
    "top_five": "Among the first five",
    "chrf": "chrF",
    "chrf3": "chrF3",
    "bleu": "BLEU",
    "meteor": "METEOR",
}


@dataclass(frozen=True)
class _Plan:
    """Which labels are tested, and against what."""

    fold: int | None
    trust_rest: bool
    folds: str | None
    sample: int | None
    base: str | None
    plot: Path | None

    def __post_init__(self) -> None:
        if self.trust_rest and self.fold is None:
            raise UsageError("--trust-rest needs --fold, which says what the rest is")
        if self.folds and (self.fold is not None or self.plot):
            raise UsageError(
                "--folds trains and tests five models, so it goes with neither --fold nor --plot"
            )

    def __str__(self) -> str:
        words = ["cross-validated" if self.folds else "all" if self.fold is None else f"fold-{self.fold}"]
        words += ["rest-trusted"] * self.trust_rest + [f"sample-{self.sample}"] * bool(self.sample)
        return ",".join(words)


_plan_options = bundle(
    "plan",
    _Plan,
    fold=click.option("--fold", type=click.IntRange(0, 4), metavar="0-4", help="Test only this fifth."),
    trust_rest=click.option("--trust-rest", is_flag=True, help="Reuse the other folds' translations."),
    folds=click.option(
        "--folds",
        type=click.Choice(["5"]),
        help="Cross-validate: test each fold after training on the others.",
    ),
    sample=click.option(
        "--sample", type=click.IntRange(1), metavar="N", help="Use N labels, drawn at random."
    ),
    base=click.option(
        "--base",
        metavar="NAME_OR_DIR",
        help="The plain model to compare with, and for --folds to train.  [default: the model's own base]",
    ),
    plot=click.option(
        "--plot", type=PATH, metavar="FILE", help="Draw the two latent spaces: PNG, SVG or PDF."
    ),
)


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE...")
@target_option
@source_option()
@existing_option
@_plan_options
@engine_options
@config_option
@json_option
@observer_options
def evaluate(
    files: tuple[Path, ...],
    existing: tuple[Path, ...],
    source: str,
    target: str,
    plan: _Plan,
    settings: EngineSettings,
    as_json: bool,
    observer: Terminal,
) -> None:
    """Measure a model against a vocabulary's own translations.

    Each FILE is a vocabulary with labels in both languages (or one file for each), a ledger with approved
    rows, or a table of pairs. Its translations are hidden, made anew, and compared.

    \b
    Example:
      ontoloc evaluate thesaurus.ttl --to de
      ontoloc evaluate thesaurus.ttl --to de --folds 5 --json
    """
    from ontoloc import evaluation, training

    dataset = evaluation.read_dataset([*files, *existing], source, target, observer)
    trials, seen = [], 0
    for trial in (_cross_validate if plan.folds else _test)(dataset, plan, settings, observer):
        trials.append(trial)
        seen += training.warn_of_seen(trial, observer)
    model, base = "trained-per-fold" if plan.folds else trials[0].model.card.name, trials[0].base.card.name
    tested = replace(dataset, pairs=tuple(pair for trial in trials for pair in trial.test.pairs))
    result = evaluation.summarise(trials, evaluation.signature(tested, str(plan), model, base, settings))
    if as_json:
        print_json({"model": model, "base": base, "seen_in_training": seen, **evaluation.as_json(result)})
        return
    click.echo(printable(f"{model} against plain {base}, on {result.overall.labels:,} labels\n"))
    _print_scores(result)
    _print_parts("Words in the source", result.by_length)
    if plan.folds:
        _print_parts("Fold", result.by_fold)
    _print_confidence(result)
    click.echo(printable(f"\n{result.signature}"))


def _test(dataset: Dataset, plan: _Plan, settings: EngineSettings, observer: Terminal) -> Iterator[Trial]:
    from ontoloc.evaluation import run_trial

    rest, test = (None, dataset) if plan.fold is None else dataset.split(plan.fold)
    if not test:
        raise OntolocError(f"none of the {len(dataset):,} translated labels is in fold {plan.fold}")
    test = test.sample(plan.sample) if plan.sample else test
    memory = rest if plan.trust_rest else None
    yield run_trial(test, settings, observer, memory=memory, base=plan.base, plot=plan.plot)


def _cross_validate(
    dataset: Dataset, plan: _Plan, settings: EngineSettings, observer: Terminal
) -> Iterator[Trial]:
    from ontoloc.evaluation import run_trial
    from ontoloc.training import configure, cross_validate

    config = current_config()
    if settings.model and settings.model != config.model:
        raise UsageError("--folds trains its own models: name the one to start from with --base, not --model")
    training = configure(config.train, config.folder)
    training = replace(
        training,
        base=plan.base or training.base,
        lexicons=training.lexicons or settings.lexicons,
        device=training.device if settings.device == "auto" else cast("Any", settings.device),
    )
    dataset = dataset.sample(plan.sample) if plan.sample else dataset
    for rest, test, model in cross_validate(dataset, training, observer):
        yield run_trial(test, replace(settings, model=str(model)), observer, memory=rest, base=training.base)


def _print_scores(result: Evaluation) -> None:
    ours, plain = result.overall.scores._asdict(), result.overall.baseline._asdict()
    rows = [
        (_TITLES[name], *_figures(ours[name], plain[name]), f"{gain:+.1f}", f"{low:+.1f} to {high:+.1f}")
        for name, (gain, low, high) in result.gains.items()
    ]
    print_table(("", "ontoloc", "Plain", "Gain", "95% interval"), rows)


def _print_parts(heading: str, parts: Mapping[str, Part]) -> None:
    """Without BLEU, which is zero for labels of under four words."""
    rows = [
        (name, f"{labels:,}", *_figures(ours.exact, plain.exact, ours.chrf, plain.chrf))
        for name, (labels, ours, plain) in parts.items()
    ]
    click.echo()
    print_table((heading, "Labels", "Exact", "Plain", "chrF", "Plain"), rows)


def _print_confidence(result: Evaluation) -> None:
    figures = {
        "Labels left untranslated": f"{result.untranslated:,}",
        "Exact match in the most confident quarter": f"{result.calibration.confident_quarter:.1f}",
        "Calibration error": f"{result.calibration.error:.3f}",
    }
    if module := result.module:
        figures |= {
            "z_sem: alignment with the translation": f"{module.alignment:.1f}",
            "z_sem: alignment with other labels": f"{module.unrelated:.1f}",
            f"z_sem: right label found among {module.pool}": f"{module.retrieval:.1f}",
            "z_lang: language told": f"{module.language:.1f}",
        }
    click.echo()
    print_table(("Confidence and fusion", ""), figures.items())


def _figures(*scores: float) -> list[str]:
    return [f"{score:.1f}" for score in scores]
