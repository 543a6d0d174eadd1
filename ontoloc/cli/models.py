"""``ontoloc models``"""

import click

from ontoloc.cli.console import Terminal, print_json, print_table
from ontoloc.cli.options import config_option, json_option, observer_options, source_option, targets_option


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def models(ctx: click.Context, as_json: bool) -> None:
    """List the installed models, fetch one for offline use, or remove one.

    \b
    Example:
      ontoloc models
    """
    if ctx.invoked_subcommand:
        return
    from ontoloc.nmt import installed_models

    rows = [
        {
            "model": model.card.name,
            "languages": f"{model.card.source} to {model.card.target}",
            "megabytes": round(sum(file.stat().st_size for file in model.folder.rglob("*")) / 1e6),
            "folder": model.folder,
        }
        for model in installed_models()
    ]
    if as_json:
        print_json(rows)
    elif rows:
        print_table([heading.capitalize() for heading in rows[0]], [list(row.values()) for row in rows])
    else:
        Terminal().note("No model is installed. `ontoloc models fetch --to de` installs one.")


@models.command()
@click.argument("model", required=False)
@config_option
@targets_option()
@source_option()
@observer_options
def fetch(model: str | None, targets: tuple[str, ...], source: str, observer: Terminal) -> None:
    """Download and convert MODEL, or the language pair's default, for work without the network.

    \b
    Example:
      ontoloc models fetch --to de
    """
    from ontoloc.nmt import find_model

    for target in targets:
        found = find_model(model, source, target, observer)
        observer.note(f"{found.card.name} is ready for {source} to {target}, in {found.folder}")


@models.command()
@click.argument("model")
def remove(model: str) -> None:
    """Delete a model's conversions. If it was a default, the hub is asked for the best model again.

    \b
    Example:
      ontoloc models remove google-t5/t5-small
    """
    from ontoloc.nmt import remove_model

    for removed in remove_model(model):
        Terminal().note(f"Removed {removed.folder}")
