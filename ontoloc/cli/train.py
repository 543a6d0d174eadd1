"""``ontoloc train``."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ontoloc.cli.allocator import keep_freed_memory
from ontoloc.cli.console import Terminal, print_json, print_table
from ontoloc.cli.options import (
    PATH,
    config_option,
    current_config,
    device_option,
    existing_option,
    files_option,
    json_option,
    lexicon_option,
    observer_options,
    source_option,
    target_option,
)
from ontoloc.errors import UsageError
from ontoloc.shell import command_line

if TYPE_CHECKING:
    from ontoloc.training import TrainResult, TrainSettings


def _require_files(ctx: click.Context, _: click.Parameter, files: tuple[Path, ...]) -> tuple[Path, ...]:
    if not files and not ctx.resilient_parsing:
        raise UsageError(
            "name the files to learn from, here or as 'files' in ontoloc.toml: a vocabulary with labels in "
            "both languages, a ledger with approved rows, or a table of pairs"
        )
    return files


@click.command()
@click.argument("files", nargs=-1, type=PATH, callback=_require_files, metavar="FILE...")
@target_option
@source_option()
@click.option(
    "-o", "--output", type=PATH, metavar="DIR", help="The model folder.  [default: FILE.LANG.model]"
)
@click.option("--base", metavar="NAME_OR_DIR", help="The model to start from.  [default: the best to be had]")
@files_option(
    "--corpus", "corpus", "General text for stage 1: a table, TMX, or one of two line-aligned files."
)
@click.option("--from-scratch", is_flag=True, help="Start from no model, and learn one from the corpus.")
@lexicon_option
@existing_option
@click.option(
    "--preset", type=click.Choice(["default", "paper"]), help="paper: the values that Tian et al. print."
)
@click.option("--stage", type=click.IntRange(1, 4), default=4, metavar="1-4", help="Stop after this stage.")
@click.option("--restart", is_flag=True, help="Discard an unfinished training instead of going on with it.")
@click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), metavar="N", help="The seed of all chance.  [default: 0]"
)
@device_option
@config_option
@json_option
@observer_options
def train(
    files: tuple[Path, ...],
    existing: tuple[Path, ...],
    source: str,
    target: str,
    output: Path | None,
    stage: int,
    restart: bool,
    as_json: bool,
    observer: Terminal,
    **chosen: Any,
) -> None:
    """Adapt a model to a vocabulary's own translations.

    Each FILE is a vocabulary with labels in both languages (or one file for each), a ledger with approved
    rows, or a table of pairs. An interrupted training goes on when the same command is run again.

    \b
    Example:
      ontoloc train thesaurus.ttl --to de
      ontoloc translate thesaurus.ttl --to de --model thesaurus.de.model
    """
    from ontoloc import training
    from ontoloc.workflow.places import stem

    keep_freed_memory()
    name = stem(files[0]).removesuffix(f".{target}").removesuffix(f".{source}")
    output = output or files[0].with_name(f"{name}.{target}.model")
    settings = _settings(chosen)
    result = training.train(
        [*files, *existing], source, target, output, settings, observer, last_stage=stage, restart=restart
    )
    if result is None:
        if stage < 4:
            observer.note(
                f"Stage {stage} is done. Run the command again with a later --stage, or none, to go on."
            )
    elif as_json:
        print_json(result.as_json())
    else:
        _print_summary(result)
        languages = ("--to", target) if source == "en" else ("--from", source, "--to", target)
        lexicons = [word for path in settings.lexicons for word in ("--lexicon", path)]
        observer.note(f"Next: {command_line('translate', 'FILE', *languages, '--model', output, *lexicons)}")


def _settings(chosen: dict[str, Any]) -> TrainSettings:
    """Options that were given go before the ``[train]`` table."""
    from ontoloc.training import configure

    config, preset = current_config(), chosen.pop("preset")
    settings = configure({**config.train, **({"preset": preset} if preset else {})}, config.folder)
    source_of = click.get_current_context().get_parameter_source
    typed = {name for name in chosen if source_of(name) is click.core.ParameterSource.COMMANDLINE}
    project = {name for name in chosen if getattr(config, name, None) and name not in config.train}
    return replace(settings, **{name: chosen[name] for name in typed | project})


def _print_summary(result: TrainResult) -> None:
    names = {"exact": "Exact match", "top_five": "Among the first five", "chrf": "chrF", "bleu": "BLEU"}
    rows = [
        (title, *(f"{getattr(scores, name):.1f}" for scores in (result.before, result.after)))
        for name, title in names.items()
    ]
    print_table(("", "Before", "After"), rows, f"On {result.validation_pairs:,} held-out labels")
    weights = "the base's weights" if result.kept_base else "the trained weights"
    fusion = f"fusion is on (beta_D {result.beta_d:g})" if result.fused else "fusion did not help and is off"
    click.echo(f"With {weights} and the refitted ranker, exact match is {result.tuned_exact:.1f}; {fusion}.")
