"""Tiny models of each family, in the layout in which the hub publishes them."""

import io
import json

import pytest
import sentencepiece
import torch
import transformers

ENGLISH = ["water supply", "social policy", "protection of the environment", "labour market", "river bank"]
GERMAN = ["Wasserversorgung", "Sozialpolitik", "Schutz der Umwelt", "Arbeitsmarkt", "Flussufer"]
SIZES = {
    "d_model": 64,
    "encoder_layers": 1,
    "decoder_layers": 1,
    "encoder_attention_heads": 2,
    "decoder_attention_heads": 2,
    "encoder_ffn_dim": 64,
    "decoder_ffn_dim": 64,
    "dropout": 0.0,
    "attention_dropout": 0.0,
    "encoder_layerdrop": 0.0,
    "decoder_layerdrop": 0.0,
    "scale_embedding": True,
}


def learn_pieces(texts, path):
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(texts),
        model_writer=model,
        vocab_size=60,
        hard_vocab_limit=False,
        minloglevel=2,
    )
    path.write_bytes(model.getvalue())
    processor = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    return processor.id_to_piece(list(range(3, len(processor))))


def write_vocabulary(folder, pieces):
    ids = {piece: index for index, piece in enumerate(dict.fromkeys(pieces))}
    (folder / "vocab.json").write_text(json.dumps(ids))
    return str(folder / "vocab.json")


def teach(model, tokenizer, folder, prefix=""):
    """Until it knows the five pairs, so that its answers are far from ties."""
    batch = tokenizer(
        [prefix + text for text in ENGLISH], text_target=GERMAN, padding=True, return_tensors="pt"
    )
    batch["labels"][batch["labels"] == tokenizer.pad_token_id] = -100
    optimiser = torch.optim.Adam(model.parameters(), 5e-3)
    for _ in range(70):
        optimiser.zero_grad()
        model(**batch).loss.backward()
        optimiser.step()
        if prefix:  # as in the published models, Marian starts from a zero vector
            model.get_input_embeddings().weight.data[tokenizer.pad_token_id] = 0
    model.eval().save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder, model, tokenizer, prefix


@pytest.fixture(scope="session")
def marian(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marian")
    pieces = learn_pieces(ENGLISH, folder / "source.spm") + learn_pieces(GERMAN, folder / "target.spm")
    vocabulary = write_vocabulary(folder, ["</s>", "<unk>", ">>deu<<", ">>nld<<", *pieces, "<pad>"])
    tokenizer = transformers.MarianTokenizer(
        str(folder / "source.spm"),
        str(folder / "target.spm"),
        vocabulary,
        source_lang="eng",
        target_lang="gmw",
    )
    pad = tokenizer.pad_token_id
    torch.manual_seed(0)
    config = transformers.MarianConfig(
        vocab_size=pad + 1, pad_token_id=pad, decoder_start_token_id=pad, activation_function="swish", **SIZES
    )
    model = transformers.MarianMTModel(config)
    model.final_logits_bias.normal_()
    return teach(model, tokenizer, folder, ">>deu<< ")


@pytest.fixture(scope="session")
def m2m100(tmp_path_factory):
    folder = tmp_path_factory.mktemp("m2m100")
    pieces = learn_pieces(ENGLISH + GERMAN, folder / "sentencepiece.bpe.model")
    vocabulary = write_vocabulary(folder, ["<s>", "<pad>", "</s>", "<unk>", *pieces])
    tokenizer = transformers.M2M100Tokenizer(
        vocabulary, str(folder / "sentencepiece.bpe.model"), src_lang="en", tgt_lang="de"
    )
    torch.manual_seed(0)
    config = transformers.M2M100Config(vocab_size=len(pieces) + 4 + 108, **SIZES)
    return teach(transformers.M2M100ForConditionalGeneration(config), tokenizer, folder)


@pytest.fixture
def pairs():
    return list(zip(ENGLISH, GERMAN, strict=True))


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache of converted models."""
    monkeypatch.setenv("ONTOLOC_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"
