"""The generated part of docs/commands.md. Run ``python -m tests.cli.reference`` to bring it up to date."""

from pathlib import Path

import click

from ontoloc.cli import COMMANDS, ontoloc

PAGE = Path(__file__).resolve().parents[2] / "docs" / "commands.md"
MARK = "<!-- The rest of this page is generated: python -m tests.cli.reference -->\n"


def current_page():
    group = click.Context(ontoloc, info_name="ontoloc", terminal_width=110, **ontoloc.context_settings)
    sections = []
    for name in COMMANDS:
        command = ontoloc.get_command(group, name)
        sections.append(f"\n## {name}\n\n```text\n{_help(command, name, group)}\n```\n")
    return PAGE.read_text("utf-8").partition(MARK)[0] + MARK + "".join(sections)


def _help(command, name, parent):
    context = click.Context(command, parent, name)
    children = getattr(command, "commands", {}).items()
    return "\n\n".join([command.get_help(context), *(_help(child, own, context) for own, child in children)])


if __name__ == "__main__":
    PAGE.write_text(current_page(), "utf-8", newline="\n")
