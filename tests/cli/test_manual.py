"""The manual's commands and examples, run in a copy of the examples."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from ontoloc.cli import ontoloc
from tests.cli.reference import PAGE

ROOT = PAGE.parent.parent
PAGES = [ROOT / "README.md", *sorted(PAGE.parent.glob("*.md"))]
# These wait for a person or take minutes, and have tests of their own. Their options are checked here.
NOT_RUN = {"review", "train", "evaluate", "models"}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def commands(page):
    text = "".join(blocks(page, "(?:sh|text)")).replace("\\\n", " ")
    lines = re.findall(r"^\s*(?:\S*/)?ontoloc ([a-z]+\b[^|&>\n]*)", text, re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


def parse(words):
    """The values of a command's parameters. Raises if there is no such command or option."""
    command, name, rest = ontoloc, "ontoloc", words
    while isinstance(command, click.Group) and rest and (found := command.get_command(None, rest[0])):
        command, name, rest = found, rest[0], rest[1:]
    assert command is not ontoloc
    return command.make_context(name, rest).params


@pytest.fixture
def project(examples, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sources = [path for path in examples.iterdir() if len(path.suffixes) == 1]
    for folder in (tmp_path, tmp_path / "examples"):
        folder.mkdir(exist_ok=True)
        for path in sources:
            shutil.copy(path, folder)


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_the_commands_run(page, project):
    """A command that needs a file of the reader's own is only parsed."""
    if page == PAGE:
        Path("ontoloc.toml").write_text(blocks(page, "toml")[0])
    elif "thesaurus.ttl" in page.read_text("utf-8"):
        Path("environment.ttl").rename("thesaurus.ttl")
    for words in commands(page):
        given = parse(words)
        if words[0] in NOT_RUN or given.get("model") or given.get("lexicons"):
            continue
        read = [
            given["file"],
            *(file for name in ("glossaries", "memories", "existing") for file in given.get(name, ())),
        ]
        if all(file.exists() for file in read):
            if words[0] in ("export", "apply") and not list(given["file"].parent.glob("*.babelon.tsv")):
                CliRunner().invoke(ontoloc, ["translate", str(given["file"]), "--to", "de", "--fast"])
            if all(file.exists() for file in given.get("decisions", ())):
                result = CliRunner().invoke(ontoloc, words, catch_exceptions=False)
                assert result.exit_code == 0, (words, result.output)


def test_the_api_examples_run(project):
    names = {}
    for block in blocks(PAGE.with_name("api.md"), "python"):
        exec(block, names)


def test_the_reference_is_current():
    """In a process of its own, since click remembers how a command's help option was first spelled."""
    script = "from tests.cli.reference import *; assert PAGE.read_text('utf-8') == current_page()"
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT)
    assert run.returncode == 0, "run: python -m tests.cli.reference"
