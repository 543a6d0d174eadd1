"""Settings, corpora and the command line."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from ontoloc.cli import ontoloc
from ontoloc.errors import InputError, UsageError
from ontoloc.training import PRESETS, configure
from ontoloc.training.batches import Sample, batch_count, batches
from ontoloc.training.corpus import Corpus
from tests.training import toy


def test_a_table_changes_its_preset(tmp_path):
    (tmp_path / "base").mkdir()
    table = {"preset": "Paper", "base": "base", "corpus": "a.tmx", "Joint": {"beta-adv": 0, "epochs": 2}}
    paper = PRESETS["paper"]
    assert configure(table, tmp_path) == replace(
        paper,
        base=str(tmp_path / "base"),
        corpus=(tmp_path / "a.tmx",),
        joint=replace(paper.joint, beta_adv=0.0, epochs=2),
    )


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"joint": {"epoch": 2}}, "did you mean 'epochs'"),
        ({"epochs": 2}, r"belongs under \[train.generic\] or \[train.module\] or \[train.joint\]"),
        ({"joint": 2}, r"headed \[train.joint\]"),
        ({"joint": {"epochs": 2.5}}, "whole number above 0"),
        ({"joint": {"epochs": True}}, "whole number"),
        ({"joint": {"batch_size": 0}}, "above 0"),
        ({"joint": {"rate": "fast"}}, "number above 0"),
        ({"joint": {"beta_dis": float("nan")}}, "0 or more"),
        ({"joint": {"dropout": 1}}, "below 1"),
        ({"joint": {"context": "no"}}, "true or false"),
        ({"module": {"matching": "cosine"}}, "one of contrastive, margin"),
        ({"generic": {"heads": 7}}, "multiple"),
        ({"corpus": [1]}, "file name"),
        ({"preset": "best"}, "one of default, paper"),
    ],
)
def test_a_wrong_setting_is_named(table, message):
    with pytest.raises(UsageError, match=message):
        configure(table)


@given(st.lists(st.tuples(st.integers(1, 30), st.integers(1, 30)), max_size=450), st.integers(1, 9))
def test_batches_hold_each_sample_once(lengths, size):
    samples = [Sample([number] * source, [0] * target) for number, (source, target) in enumerate(lengths)]
    dealt = list(batches(samples, size, random.Random(0)))
    assert len(dealt) == batch_count(len(samples), size)
    assert sorted(sample for batch in dealt for sample in batch) == samples


def pairs_of(*paths):
    return [pair[:2] for pair in Corpus(paths, "en", "de")]


def test_the_three_forms_of_a_corpus_read_alike(tmp_path):
    expected = [("The door is open.", "Die Tür ist offen."), ("Yes", "Ja")]
    (tmp_path / "a.en").write_bytes(b"The door  is open.\0\r\n\r\nYes\r\n" + b"long " * 200 + b"\r\n\r\n")
    (tmp_path / "a.de").write_text("Die Tür ist offen.\nallein\nJa\nlang", encoding="utf-16")
    (tmp_path / "a.tsv").write_text("".join(f"{one}\t{two}\n" for one, two in expected), encoding="utf-8")
    unit = '<tu><tuv xml:lang="en"><seg>{}</seg></tuv><tuv xml:lang="de"><seg>{}</seg></tuv></tu>'
    units = "".join(unit.format(*pair) for pair in expected)
    (tmp_path / "a.tmx").write_text(f"<tmx><body>{units}</body></tmx>", encoding="utf-8")
    for names in (["a.en"], ["a.de"], ["a.de", "a.en"], ["a.tsv"], ["a.tmx"]):
        assert pairs_of(*(tmp_path / name for name in names)) == expected


def test_files_that_are_not_aligned_are_refused(tmp_path):
    (tmp_path / "a.en").write_text("one\ntwo\n")
    with pytest.raises(InputError, match=r"a\.de: cannot be read"):
        pairs_of(tmp_path / "a.en")
    (tmp_path / "a.de").write_text("eins\n")
    with pytest.raises(InputError, match=r"a\.de: has fewer lines than a\.en"):
        pairs_of(tmp_path / "a.en")


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    toy.write_table(Path("labels.tsv"))
    return lambda *words: CliRunner().invoke(ontoloc, ["train", *words])


def test_with_no_arguments_it_reads_the_project_file(command, untrained):
    Path("ontoloc.toml").write_text(
        f"files = 'labels.tsv'\nto = 'de'\n[train]\nbase = '{untrained('t5')}'\nseed = 3\n"
        "module.epochs = 2\njoint.epochs = 2\n"
    )
    assert "Stage 2 is done. Run the command again" in command("--stage", "2").stderr
    result = command()
    assert result.exit_code == 0, result.output
    assert result.stdout.splitlines()[1].split() == ["Before", "After"]
    assert "--model labels.de.model" in result.stderr

    reported = json.loads(command("--seed", "4", "--json", "-o", "other").stdout)
    card = json.loads(Path("other/ontoloc-model.json").read_bytes())
    assert card["training"]["settings"]["seed"] == 4
    assert reported["after"] == card["training"]["after"]


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        ([], 2, "name the files to learn from"),
        (["labels.tsv"], 2, "--to"),
        (["few.tsv", "--to", "de"], 1, "at least 20 labels"),
        (["labels.tsv", "--to", "de", "--from-scratch"], 2, "needs a --corpus"),
        (["labels.tsv", "--to", "de", "--from-scratch", "--corpus", "few.tsv"], 1, "a corpus needs 20 pairs"),
        (
            ["labels.tsv", "--to", "de", "--from-scratch", "--corpus", "none.tmx"],
            1,
            "none.tmx: cannot be read",
        ),
        (["labels.tsv", "--to", "de", "-o", "."], 1, "no trained model"),
        (["labels.tsv", "--to", "de", "--base", "."], 1, "not a model folder"),
    ],
)
def test_a_call_that_cannot_work_says_why_and_leaves_nothing(words, code, message, command):
    toy.write_table(Path("few.tsv"), toy.PAIRS[:5])
    result = command(*words)
    assert (result.exit_code, message in result.stderr) == (code, True), result.output
    assert sorted(path.name for path in Path().iterdir()) == ["few.tsv", "labels.tsv"]
