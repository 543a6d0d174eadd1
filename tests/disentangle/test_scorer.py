import json
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch

from ontoloc.concepts import Pair
from ontoloc.disentangle import Scorer
from ontoloc.disentangle.folder import CONFIG, WEIGHTS, read_module
from ontoloc.disentangle.pretraining import make_examples
from ontoloc.disentangle.scripting import export
from ontoloc.disentangle.standalone import SETTINGS, build_module
from ontoloc.disentangle.words import flatten
from ontoloc.errors import ModelError
from ontoloc.evaluation import disentanglement, read_dataset
from ontoloc.nmt.folder import shipped
from tests.training.toy import PAIRS

LEARNT, UNSEEN = PAIRS[10:], PAIRS[:10]
SOURCES, TARGETS = [pair.source for pair in UNSEEN], [pair.target for pair in UNSEEN]
SMALL = replace(SETTINGS, hidden_size=32, semantic_size=32, epochs=40, dropout=0.1)


def build(folder, candidates=None, **changes):
    build_module(LEARNT, "en", "de", folder, candidates, replace(SMALL, **changes), pieces=90, width=32)
    return folder


@pytest.fixture(scope="module", params=["average", "recursive"])
def folder(request, tmp_path_factory):
    return build(tmp_path_factory.mktemp("module"), composition=request.param)


def test_it_finds_unseen_translations_and_tells_the_language(folder):
    scorer = Scorer.load(folder)
    sources, targets = scorer.embed(SOURCES, "en-GB"), scorer.embed(TARGETS, "de")
    assert (sources @ targets.T).argmax(1).tolist() == list(range(10))
    assert np.linalg.norm(sources, axis=1) == pytest.approx(1)
    assert scorer.target_probability(SOURCES).max() < 0.5 < scorer.target_probability(TARGETS).min()


def test_a_result_does_not_depend_on_the_batch(folder):
    scorer = Scorer.load(folder)
    texts = [pair.target for pair in PAIRS] * 3 + ["", " ", "文"]
    together = scorer.embed(texts, "de")
    for index in (0, 7, 255, 256, -3, -2, -1):
        np.testing.assert_allclose(scorer.embed([texts[index]], "de")[0], together[index], atol=1e-6)
    assert scorer.embed([], "de").shape == (0, 32)


def test_the_shipped_module_gives_the_very_same_numbers_in_any_batch():
    scorer = Scorer.load(shipped("fusion-en-de"))
    texts = [pair.target for pair in PAIRS] * 3
    together = scorer.embed(texts, "de")
    assert all((scorer.embed([texts[index]], "de")[0] == together[index]).all() for index in range(0, 300, 7))


@pytest.mark.filterwarnings("ignore:.*torch.jit")
def test_the_exported_file_gives_the_same_scores(folder, tmp_path):
    module, scorer = read_module(folder), Scorer.load(folder)
    export(module.network, tmp_path / "module.pt")
    exported = torch.jit.load(tmp_path / "module.pt")
    labels = flatten(module.splitters[1].split(TARGETS), torch.device("cpu"))
    np.testing.assert_allclose(exported(*labels), scorer.embed(TARGETS, "de"), atol=1e-5)
    np.testing.assert_allclose(exported.target_probability(*labels), scorer.target_probability(TARGETS), 1e-4)


def test_the_same_pairs_give_the_same_module(tmp_path):
    first, second = (build(tmp_path / name, epochs=2) / WEIGHTS for name in "ab")
    assert first.read_bytes() == second.read_bytes()


def test_a_right_translation_is_never_a_rival(folder):
    splitter = read_module(folder).splitters[1]
    pairs = [Pair("red house", "rotes Haus"), Pair("red house", "rotes Buch"), Pair("old car", "altes Auto")]
    examples = make_examples(pairs, splitter, splitter, {"red house": ["Rotes Haus", "rotes Buch", "Haus"]})
    assert [example.rivals for example in examples] == [splitter.split(["Haus"])] * 2 + [[]]


@pytest.mark.parametrize("name", [CONFIG, WEIGHTS, "pieces.spm"])
def test_a_damaged_folder_is_refused(name, tmp_path):
    copy = shutil.copytree(shipped("fusion-en-de"), tmp_path / "copy")
    (copy / name).write_bytes((copy / name).read_bytes()[:50])
    with pytest.raises(ModelError, match="damaged"):
        Scorer.load(copy)


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / CONFIG).write_text(json.dumps({"format": 99}))
    with pytest.raises(ModelError, match="newer version"):
        Scorer.load(tmp_path)


def test_torch_is_imported_late_and_transformers_never():
    program = f"""
import pathlib, sys, ontoloc.disentangle, ontoloc.training
assert "torch" not in sys.modules
ontoloc.disentangle.Scorer.load(pathlib.Path({str(shipped("fusion-en-de"))!r})).embed(["water"], "en")
assert "transformers" not in sys.modules
"""
    assert not subprocess.run([sys.executable, "-c", program], check=True, capture_output=True).stderr


def test_the_shipped_module_is_small_and_knows_german():
    assert sum(file.stat().st_size for file in shipped("fusion-en-de").iterdir()) <= 10_000_000
    scorer = Scorer.load(shipped("fusion-en-de"))
    english = scorer.embed(["labour market", "water", "tax reform"], "en")
    german = scorer.embed(["Arbeitsmarkt", "Wasser", "Steuerreform"], "de")
    assert (english @ german.T).argmax(1).tolist() == [0, 1, 2]


def test_the_shipped_module_on_a_vocabulary_that_it_has_not_seen(data):
    labels = read_dataset([data / "pairs" / "en-de" / "thesoz.tsv"], "en", "de").split(1)[1]
    scores = disentanglement(Scorer.load(shipped("fusion-en-de")), labels)
    assert scores.retrieval > 50
    assert scores.language > 90


@pytest.mark.cuda
def test_cuda_scores_as_the_cpu_does(folder):
    cpu, cuda = Scorer.load(folder), Scorer.load(folder, "cuda")
    np.testing.assert_allclose(cuda.embed(TARGETS, "de"), cpu.embed(TARGETS, "de"), atol=1e-4)
    np.testing.assert_allclose(cuda.target_probability(SOURCES), cpu.target_probability(SOURCES), atol=1e-4)
