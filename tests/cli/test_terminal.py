"""The command group, and what reaches the terminal."""

import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from ontoloc.cli import COMMANDS, ontoloc
from ontoloc.cli.console import Terminal, print_table


@pytest.mark.parametrize("command", COMMANDS)
def test_each_help_has_an_example(command):
    assert f"  ontoloc {command}" in CliRunner().invoke(ontoloc, [command, "--help"]).output


def test_help_imports_nothing_heavy():
    script = (
        "import sys; from ontoloc.cli import COMMANDS, ontoloc\n"
        "for name in COMMANDS: ontoloc([name, '--help'], standalone_mode=False)\n"
        "heavy = {'torch', 'transformers', 'ctranslate2', 'rdflib', 'openpyxl', 'owlready2'}\n"
        "assert not heavy & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


def test_a_wrong_call_exits_with_2():
    assert CliRunner().invoke(ontoloc, ["translat"]).exit_code == 2


def test_the_shell_completes_commands_and_options():
    def complete(words):
        shell = {
            "_ONTOLOC_COMPLETE": "bash_complete",
            "COMP_WORDS": words,
            "COMP_CWORD": str(words.count(" ")),
        }
        command = [sys.executable, "-m", "ontoloc"]
        return subprocess.run(command, env=os.environ | shell, capture_output=True, text=True).stdout.split()

    assert complete("ontoloc transl") == ["plain,translate"]
    assert complete("ontoloc apply --appr") == ["plain,--approved-only"]


def test_markup_and_control_characters_stay_text(capsys):
    Terminal().warn("[red]a[/b] :smile: \x1b[2J")
    print_table(["Label"], [["[bold]b"]])
    shown = capsys.readouterr()
    assert shown.err == "Warning: [red]a[/b] :smile: \\x1b[2J\n"
    assert "[bold]b" in shown.out


def test_no_color(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    Terminal().warn("a")
    assert "\x1b[33m" in capsys.readouterr().err
    monkeypatch.setenv("NO_COLOR", "1")
    Terminal().warn("a")
    assert capsys.readouterr().err == "Warning: a\n"


def test_nobody_is_asked_without_a_terminal():
    assert (Terminal().confirm("Download?"), Terminal(yes=True).confirm("Download?")) == (False, True)
