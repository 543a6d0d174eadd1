"""ontoloc.toml."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from ontoloc.cli import ontoloc
from ontoloc.config import read_config
from ontoloc.errors import InputError


def config(folder, text, encoding="utf-8"):
    (folder / "ontoloc.toml").write_text(text, encoding)
    return read_config(folder / "ontoloc.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_paths_are_relative_to_the_file(tmp_path, encoding):
    (tmp_path / "tuned").mkdir()
    text = "to = 'DE, pt_br'\nmodel = 'tuned'\nGlossary = 'terms\\ä.tsv'\n[train]\nseed = 3\n"
    found = config(tmp_path, text, encoding)
    assert found.targets == ("de", "pt-BR")
    assert (found.model, found.glossaries) == (str(tmp_path / "tuned"), (tmp_path / "terms" / "ä.tsv",))
    assert found.train == {"seed": 3}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("glosary = 'a'", "did you mean 'glossary'"),
        ("to = 'german'", "unknown language"),
        ("to = 3", "a text in quotes"),
        ("notes = 'yes'", "true or false"),
        ("file = 'a'\nfiles = ['b']", "a second time"),
        ('file = "C:\\data"', "Windows path"),
        ('file = "new\\terms.tsv"', "Windows path"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        config(tmp_path, text)


def test_commands_take_their_defaults_from_it_and_options_win(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("v.nt").write_text('<http://example.org/a> <http://www.w3.org/2000/01/rdf-schema#label> "lake"@en .')
    Path("terms.tsv").write_text("en\tde\tfr\nlake\tSee\tlac\n")
    config(tmp_path, "file = 'v.nt'\nto = 'de'\nglossaries = ['terms.tsv']")
    for words in (["translate"], ["translate", "--to", "fr"], ["export"], ["apply"], ["status"]):
        assert CliRunner().invoke(ontoloc, words).exit_code == 0
    assert ('"See"@de' in Path("v.de.nt").read_text(), '"lac"@fr' in Path("v.fr.nt").read_text()) == (
        True,
        True,
    )
