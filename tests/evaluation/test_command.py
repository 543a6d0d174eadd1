import json

import pytest
from click.testing import CliRunner

from ontoloc.cli import ontoloc
from ontoloc.evaluation import fold

# The last reference is made up, so that only a leak could produce it.
PAIRS = {"Water": "Wasser", "Energy": "Energie", "Social policy": "Sozialpolitik", "Music": "Xylquark"}


def evaluate(*arguments, code=0):
    result = CliRunner().invoke(
        ontoloc, ["evaluate", *map(str, arguments), "--to", "de"], catch_exceptions=False
    )
    assert result.exit_code == code, result.output
    return result


def write_table(path, pairs):
    path.write_text("en\tde\n" + "".join(f"{en}\t{de}\n" for en, de in pairs.items()), encoding="utf-8")
    return path


@pytest.fixture
def table(tmp_path):
    return write_table(tmp_path / "pairs.tsv", PAIRS)


def test_hidden_labels_are_translated_and_compared_with_the_plain_model(table, tmp_path):
    glossary = write_table(tmp_path / "glossary.tsv", {"Music": "Xylquark"})
    hidden = json.loads(evaluate(table, "--json").stdout)
    helped = json.loads(evaluate(table, "--json", "--glossary", glossary).stdout)
    assert (hidden["overall"]["labels"], hidden["overall"]["scores"]["exact"]) == (4, 75)
    assert (helped["overall"]["scores"]["exact"], helped["overall"]["baseline"]["exact"]) == (100, 75)
    assert helped["gains"]["exact"] == {"value": 25, "low": 0, "high": 75}
    assert {words: part["labels"] for words, part in hidden["by_length"].items()} == {"1": 3, "2": 1}
    assert (hidden["seen_in_training"], hidden["untranslated"]) == (0, 0)
    assert hidden["module"]["retrieval"] >= 75
    assert "glossary:glossary.tsv" in helped["signature"]
    assert "meteor[exact+stem]" in hidden["signature"]


def test_the_other_folds_help_only_when_trusted(tmp_path):
    pairs = {"Music": "Xylquark", "Water": "Wasser", "Music, other": "Xylquark, sonstige"}
    pairs |= {"Water, other": "Wasser, sonstige", "Energy, other": "Energie, sonstige"}
    number = fold("Music, other")
    assert [text for text in pairs if fold(text) == number] == ["Music, other"]
    arguments = write_table(tmp_path / "pairs.tsv", pairs), "--fold", number, "--json", "--no-fusion"
    alone, trusting = (json.loads(evaluate(*arguments, *more).stdout) for more in ([], ["--trust-rest"]))
    assert (alone["overall"]["labels"], alone["overall"]["scores"]["top_five"]) == (1, 0)
    assert trusting["overall"]["scores"]["top_five"] == 100
    assert alone["module"] is None


def test_a_vocabulary_gets_a_table_and_a_plot(examples, tmp_path):
    shown = evaluate(examples / "library.owl", "--plot", tmp_path / "spaces.png").stdout
    assert all(
        word in shown for word in ("on 31 labels", "METEOR", "95% interval", "z_lang", "ontoloc[version:")
    )
    assert (tmp_path / "spaces.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--trust-rest"], "needs --fold"),
        (["--folds", "5", "--fold", "1"], "neither --fold nor --plot"),
        (["--folds", "5", "--model", "other"], "with --base"),
        (["--plot", "spaces.bmp"], "ends in .png"),
        (["--plot", "spaces.png", "--no-fusion"], "nothing to plot"),
    ],
)
def test_options_that_contradict_are_refused(table, arguments, message):
    assert message in evaluate(table, *arguments, code=2).stderr


def test_an_empty_fold_is_refused(table):
    empty = min(set(range(5)) - set(map(fold, PAIRS)))
    assert f"is in fold {empty}" in evaluate(table, "--fold", empty, code=1).stderr
