"""The options that say which files a command works on, and how to read them."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ontoloc.cli.options import PATH, Decorator, bundle, existing_option, source_option
from ontoloc.errors import UsageError
from ontoloc.progress import Observer
from ontoloc.translation import Engine, EngineSettings

if TYPE_CHECKING:
    from ontoloc.workflow import Selection
    from ontoloc.workflow.translating import Engines


def switch(name: str, help: str) -> Decorator:
    """Left out, it is as the ledger remembers."""
    return click.option(f"--{name}/--no-{name}", default=None, help=help)


def engines(settings: EngineSettings, observer: Observer) -> Engines:
    return partial(Engine, settings=settings, observer=observer)


def _selection(contexts: tuple[str, ...], **options: Any) -> Selection:
    from ontoloc.workflow import Selection

    pairs = [context.rpartition("=") for context in contexts]
    if not all(address and file for address, _, file in pairs):
        raise UsageError(
            "--context takes an address and a file: --context https://example.org/c.jsonld=c.jsonld"
        )
    given = {name: value for name, value in options.items() if value != ()}
    if "properties" in given:
        given["properties"] = tuple(filter(None, given["properties"]))  # an empty one forgets them
    return Selection(contexts={address: Path(file) for address, _, file in pairs} or None, **given)


_READING = {
    "source": source_option(None),
    "existing": existing_option,
    "contexts": click.option(
        "--context",
        "contexts",
        multiple=True,
        metavar="ADDRESS=FILE",
        help="A local copy of a remote JSON-LD context. Repeatable.",
    ),
    "properties": click.option(
        "--property",
        "properties",
        multiple=True,
        metavar="IRI",
        help="Take this property in place of the usual labels. Repeatable.",
    ),
    "root": click.option(
        "--root", metavar="IRI", help="Limit the work to this concept and what lies under it."
    ),
}
reading_options = bundle("selection", _selection, **_READING)
selection_options = bundle(
    "selection",
    _selection,
    **_READING,
    notes=switch("notes", "Translate definitions and scope notes too."),
    hidden=switch("hidden", "Translate hidden labels too."),
    deprecated=switch("deprecated", "Translate deprecated concepts too."),
    foreign=switch("foreign", "Translate the terms of well-known namespaces too."),
    imports=switch("imports", "Read local owl:imports for context."),
)

file_argument = click.argument("file", type=PATH)
ledger_option = click.option(
    "--ledger", type=PATH, metavar="FILE", help="The ledger, if it is not the usual one."
)
in_place_option = click.option("--in-place", is_flag=True, help="Write the labels into FILE itself.")
labels_only_option = switch(
    "labels-only", "Write only the new labels.  [default: for OBO Foundry ontologies]"
)
provenance_option = switch("provenance", "Record each label's origin and status in the RDF.")


def output_option(help: str) -> Decorator:
    return click.option("-o", "--output", type=PATH, metavar="OUT", help=help)
