"""Options that several commands share. Each bundle reaches the command as one argument."""

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from pathlib import Path
from typing import Any

import click

from ontoloc.cli.console import Terminal
from ontoloc.config import DEVICES, Config, parse_languages, read_config
from ontoloc.errors import UsageError
from ontoloc.languages import parse_language
from ontoloc.translation import EngineSettings

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

# Whether a file exists is for the library to say, with exit code 1.
PATH = click.Path(path_type=Path, readable=False)


def bundle(argument: str, build: Callable[..., object], **options: Decorator) -> Decorator:
    """Add options to a command, and hand it ``build(**their values)`` in their place."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def bundled(*positional: object, **values: object) -> object:
            values[argument] = build(**{name: values.pop(name) for name in options})
            return command(*positional, **values)

        decorated: Command = bundled
        for option in reversed(options.values()):
            decorated = option(decorated)
        return decorated

    return decorate


def files_option(flag: str, name: str, help: str) -> Decorator:
    return click.option(flag, name, type=PATH, multiple=True, metavar="FILE", help=f"{help} Repeatable.")


def current_config() -> Config:
    """What ``config_option`` read."""
    config: Config = click.get_current_context().meta[__name__]
    return config


def _load_config(ctx: click.Context, _: click.Parameter, path: Path | None) -> None:
    """The file's values become the defaults of the parameters that have their names."""
    if ctx.resilient_parsing:
        return
    config = ctx.meta[__name__] = read_config(path)
    defaults = {name: value for name, value in asdict(config).items() if value not in (None, ())}
    if len(config.files) == 1:
        defaults["file"] = config.files[0]
    if config.targets:
        defaults["target"] = ",".join(config.targets)
    ctx.default_map = defaults


def _targets(_: click.Context, __: click.Parameter, tags: tuple[str, ...]) -> tuple[str, ...]:
    return parse_languages(tags) if tags else ()


def _language(_: click.Context, parameter: click.Parameter, tag: str | None) -> str | None:
    if tag and "," in tag:
        raise UsageError(
            f"this command takes one language at a time: choose one of {tag} with {parameter.opts[0]}"
        )
    return None if tag is None else parse_language(tag)


def targets_option(required: bool = True) -> Decorator:
    return click.option(
        "--to",
        "targets",
        multiple=True,
        required=required,
        callback=_targets,
        metavar="LANG[,LANG]",
        help="The target languages, such as de or de,pt-BR.",
    )


def source_option(default: str | None = "en") -> Decorator:
    help = "The source language.  [default: en]"
    return click.option("--from", "source", default=default, callback=_language, metavar="LANG", help=help)


target_option = click.option(
    "--to", "target", required=True, callback=_language, metavar="LANG", help="The target language."
)
config_option = click.option(
    "--config",
    type=PATH,
    is_eager=True,
    expose_value=False,
    callback=_load_config,
    metavar="FILE",
    help="The project's settings.  [default: ontoloc.toml]",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
device_option = click.option(
    "--device", type=click.Choice(DEVICES), default="auto", show_default=True, help="Where the model runs."
)
lexicon_option = files_option("--lexicon", "lexicons", "A dictionary whose entries compete with the model.")
existing_option = files_option("--existing", "existing", "A file whose labels count as the vocabulary's own.")

engine_options = bundle(
    "settings",
    EngineSettings,
    model=click.option(
        "--model",
        metavar="NAME_OR_DIR",
        help="A model on the hub or in a folder.  [default: the best to be had]",
    ),
    glossaries=files_option("--glossary", "glossaries", "Terms that must be followed."),
    memories=files_option("--memory", "memories", "Earlier translations to reuse."),
    lexicons=lexicon_option,
    device=device_option,
    fusion=click.option("--fusion/--no-fusion", default=True, help="Rescore candidates by their meaning."),
    fast=click.option("--fast", is_flag=True, help="Trade some quality for speed."),
)
_quiet = click.option("-q", "--quiet", is_flag=True, help="Show only warnings and errors.")
observer_options = bundle(
    "observer",
    Terminal,
    quiet=_quiet,
    yes=click.option("-y", "--yes", is_flag=True, help="Do not ask before a large download."),
)
quiet_option = bundle("observer", Terminal, quiet=_quiet)
