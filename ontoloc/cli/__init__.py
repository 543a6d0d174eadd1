"""The command line: the one place where errors become messages and exit codes."""

import atexit
import gc
import sys
from importlib import import_module
from typing import Any

import click

from ontoloc.errors import OntolocError, UsageError

# Listed here so that --help imports no command.
COMMANDS = {
    "translate": "Translate the labels that a vocabulary lacks.",
    "review": "Open the review page, saving as you go.",
    "export": "Write the labels for review in a spreadsheet or CAT tool.",
    "apply": "Merge decisions into the ledger and write the output again.",
    "status": "Show coverage and review progress per language.",
    "audit": "List doubts about the translations that a file already has.",
    "train": "Adapt a model to a vocabulary's own translations.",
    "evaluate": "Measure a model against a vocabulary's own translations.",
    "models": "List, fetch and remove models.",
}
_INTERRUPTED = 130


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except OntolocError as error:
            click.echo(f"Error: {printable(str(error))}", err=True)
            ctx.exit(2 if isinstance(error, UsageError) else 1)
        except MemoryError:
            click.echo("Error: out of memory. Files are as they were last saved.", err=True)
            ctx.exit(1)
        except KeyboardInterrupt:
            click.echo("\nInterrupted. Run the same command again to go on from what was saved.", err=True)
            ctx.exit(_INTERRUPTED)


def printable(text: str) -> str:
    """Messages quote users' files, whose control characters must not reach the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else c.encode("unicode_escape").decode() for c in text)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="ontoloc", prog_name="ontoloc")
def ontoloc() -> None:
    """Translate the labels of OWL ontologies and SKOS thesauri on your own machine.

    \b
    Example:
      ontoloc translate thesaurus.ttl --to de
      ontoloc review thesaurus.ttl --to de
      ontoloc apply thesaurus.ttl --to de
    """


def main() -> None:
    # A Windows console or a redirected stream may not hold every script.
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    # A vocabulary is millions of small objects without cycles, which the default would scan again and again.
    gc.set_threshold(200_000, 20, 20)
    atexit.register(gc.freeze)  # and at the exit it would take them apart one by one
    ontoloc(prog_name="ontoloc")
