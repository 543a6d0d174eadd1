"""Each family, converted and run, against transformers."""

import pytest
import torch
import transformers

from ontoloc.errors import ModelError
from ontoloc.nmt import find_model, weights_folder
from ontoloc.nmt.alphabet import learn_alphabet
from ontoloc.nmt.convert import export
from ontoloc.nmt.decoder import Decoder, Search, _halving
from ontoloc.nmt.network import load_network

T5 = "google-t5/t5-small"


def best(decoder, texts):
    found = dict(decoder.decode(texts, Search(beam=3, hypotheses=2)))
    return [found[index][0] for index in range(len(texts))]


@pytest.mark.parametrize("family", ["marian", "m2m100"])
def test_a_converted_model_translates_as_transformers_does(family, request, pairs, cache):
    folder, model, tokenizer, prefix = request.getfixturevalue(family)
    network = load_network(folder, "en", "de")
    decoder = Decoder(find_model(str(folder), "en", "de").folder, "cpu")
    for (source, target), hypothesis in zip(pairs, best(decoder, [s for s, _ in pairs]), strict=True):
        encoded = tokenizer(prefix + source, text_target=target, return_tensors="pt")
        assert network.source_ids(source) == encoded["input_ids"][0].tolist()
        assert network.target_ids(target) == encoded["labels"][0].tolist()
        written = model.generate(encoded["input_ids"], num_beams=3, max_new_tokens=30)[0]
        expected = tokenizer.decode(written, skip_special_tokens=True).removeprefix("__de__").strip()
        assert hypothesis.text == expected == target


def test_t5_scores_as_transformers_does():
    folder = weights_folder(T5)
    model = transformers.T5ForConditionalGeneration.from_pretrained(folder)
    encoded = transformers.AutoTokenizer.from_pretrained(folder)(
        "translate English to German: Social change", text_target="Sozialer Wandel", return_tensors="pt"
    )
    with torch.no_grad():
        expected = -float(model(**encoded).loss) * encoded["labels"].shape[1]
    decoder = Decoder(find_model(T5, "en", "de").folder, "cpu")
    (written,) = best(decoder, ["Social change"])
    ((_, scored),) = decoder.score([("Social change", "Sozialer Wandel")])
    assert written.text == "Sozialer Wandel"
    assert written.score == pytest.approx(expected, abs=0.15)
    assert scored.score == pytest.approx(written.score, abs=0.01)


def test_candidates_do_not_depend_on_the_batch():
    decoder = Decoder(find_model(T5, "en", "de").folder, "cpu")
    texts = [
        f"{one} {other}"
        for one in ("water", "labour", "urban", "child")
        for other in ("policy", "care", "law")
    ]
    texts += ["protection of the marine environment", "tax"]
    search = Search(beam=3, hypotheses=4)
    together = dict(decoder.decode(texts, search))
    assert [together[index] for index in range(len(texts))] == [
        next(decoder.decode([t], search))[1] for t in texts
    ]


@pytest.mark.parametrize(
    ("family", "source", "target", "message"),
    [
        ("marian", "en", "fr", "translates eng to deu, nld, not en to fr"),
        ("marian", "fr", "de", "not fr to de"),
        ("m2m100", "en", "eo", "not en to eo"),
    ],
)
def test_a_model_for_other_languages_is_refused(family, source, target, message, request, cache):
    with pytest.raises(ModelError, match=message):
        find_model(str(request.getfixturevalue(family)[0]), source, target)
    assert not list(cache.glob("models/*/"))


def test_a_conversion_that_disagrees_with_torch_is_refused(marian, tmp_path):
    network = load_network(marian[0], "en", "de")
    # CTranslate2 starts Marian's decoder from zeros, whatever this row holds.
    torch.manual_seed(0)
    network.model.get_input_embeddings().weight.data[network.model.config.pad_token_id].normal_(std=5)
    with pytest.raises(ModelError, match="disagrees with the original"):
        export(network, tmp_path)


def test_t5_learns_the_characters_that_it_lacks():
    labels = ["Ölförderung in m³", "Ärzte § 3 <α>"]
    network = load_network(weights_folder(T5), "en", "de")
    assert [network.tokenizer.copied(label) for label in labels] != labels
    network = learn_alphabet(network, labels)
    writable = set(network.output_ids())
    for label in labels:
        assert (
            network.tokenizer.text([network.pieces[index] for index in network.target_ids(label)[:-1]])
            == label
        )
        assert writable.issuperset(network.target_ids(label))


def test_a_batch_is_halved_until_it_fits_the_gpu():
    def double(batch, room):
        if len(batch) > room:
            raise RuntimeError("CUDA failed with error out of memory")
        return [2 * number for number in batch]

    assert _halving(lambda batch: double(batch, 2), list(range(7))) == list(range(0, 14, 2))
    with pytest.raises(ModelError, match="--device cpu"):
        _halving(lambda batch: double(batch, 0), [1, 2])


@pytest.mark.cuda
def test_cuda_decodes_and_scores_as_the_cpu_does(marian, pairs, cache):
    folder = find_model(str(marian[0]), "en", "de").folder
    cpu, cuda = Decoder(folder, "cpu"), Decoder(folder, "cuda")
    sources = [source for source, _ in pairs]
    assert [hypothesis.text for hypothesis in best(cuda, sources)] == [target for _, target in pairs]
    for (_, one), (_, other) in zip(cpu.score(pairs), cuda.score(pairs), strict=True):
        assert one.score == pytest.approx(other.score, abs=0.1)
