"""Evaluating trained models, on a language small enough to learn in a second."""

import json
import shutil
from dataclasses import replace

import pytest
import torch
from click.testing import CliRunner

from ontoloc import Translator
from ontoloc.cli import ontoloc
from ontoloc.evaluation import fold, read_dataset
from ontoloc.nmt import Model
from ontoloc.training import train_on
from tests.training import toy

QUICK = """
[train]
device = "cpu"
module = { hidden_size = 32, semantic_size = 32, epochs = 1 }
joint = { epochs = 1, context = false }
"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder, threads = tmp_path_factory.mktemp("toy"), torch.get_num_threads()
    (folder / "untrained").mkdir()
    toy.untrained("marian", folder / "untrained")
    toy.write_table(folder / "pairs.tsv")
    (folder / "quick.toml").write_text(QUICK, encoding="utf-8")
    torch.set_num_threads(1)
    yield folder
    torch.set_num_threads(threads)


@pytest.fixture(scope="module")
def model(home):
    rest, _ = read_dataset([home / "pairs.tsv"], "en", "de").split(1)
    return train_on(rest, home / "model", toy.settings(home / "untrained")).folder


def evaluate(home, *arguments):
    words = ["evaluate", home / "pairs.tsv", "--to", "de", "--json", *arguments]
    return CliRunner().invoke(ontoloc, list(map(str, words)), catch_exceptions=False)


def test_a_trained_model_beats_its_base_on_a_fold_that_it_has_not_seen(home, model):
    done = evaluate(home, "--model", model, "--fold", 1)
    result = json.loads(done.stdout)
    assert (result["model"], result["base"], result["seen_in_training"]) == ("model", "untrained", 0)
    assert result["overall"]["baseline"]["exact"] == 0
    assert result["gains"]["chrf"]["low"] > 20
    assert result["module"]["alignment"] > result["module"]["unrelated"]
    assert "training data" not in done.stderr


def test_labels_that_the_model_learnt_from_are_warned_of(home, model):
    learnt = sum(fold(pair.source) != 1 for pair in toy.PAIRS)
    done = evaluate(home, "--model", model, "--quiet")
    assert f"{learnt} of the 100 test labels were in the model's training data" in done.stderr
    listener = toy.Listener()
    Translator(model, observer=listener).evaluate(home / "pairs.tsv", "de")
    assert f"{learnt} of the 100 test labels" in listener.warnings[0]


def test_a_models_name_keeps_the_dots_of_its_files(home, tmp_path):
    table = shutil.copy(home / "pairs.tsv", tmp_path / "icd.gm.de.tsv")
    words = ["train", table, "--to=de", "--base", home / "untrained", "--config", home / "quick.toml"]
    CliRunner().invoke(ontoloc, list(map(str, words)), catch_exceptions=False)
    assert (tmp_path / "icd.gm.de.model").is_dir()


def test_a_base_folder_that_has_gone_is_not_looked_for_on_the_hub(home, model, tmp_path):
    copy = shutil.copytree(model, tmp_path / "copy")
    replace(Model.open(copy).card, training={"base": str(tmp_path / "gone")}).save(copy)
    done = evaluate(home, "--model", copy)
    assert (done.exit_code, done.stdout) == (2, "")
    assert "gone, which is not here: name it with --base" in done.stderr


def test_cross_validation_tests_each_label_once_and_unseen(home):
    done = evaluate(home, "--folds", 5, "--base", home / "untrained", "--config", home / "quick.toml")
    result = json.loads(done.stdout)
    sizes = {str(number): sum(fold(pair.source) == number for pair in toy.PAIRS) for number in range(5)}
    assert {number: part["labels"] for number, part in result["by_fold"].items()} == sizes
    assert (result["overall"]["labels"], result["seen_in_training"]) == (100, 0)
    assert "test:cross-validated" in result["signature"]
