"""A model that knows nothing yet: a SentencePiece vocabulary and a Transformer in Marian's architecture."""

import io
from collections.abc import Iterable

from sentencepiece import SentencePieceProcessor, SentencePieceTrainer
from transformers import MarianConfig, MarianMTModel

from ontoloc.errors import UsageError
from ontoloc.nmt.network import Network
from ontoloc.nmt.tokenizer import END, Tokenizer
from ontoloc.training.settings import GenericSettings

_PAD = "<pad>"


def blank_network(texts: Iterable[str], settings: GenericSettings) -> Network:
    """One vocabulary, learnt from ``texts``, serves both languages."""
    written = io.BytesIO()
    try:
        SentencePieceTrainer.train(
            sentence_iterator=iter(texts),
            model_writer=written,
            model_type="bpe",
            vocab_size=settings.vocabulary,
            hard_vocab_limit=False,
            character_coverage=1.0,
            bos_id=-1,
            eos_id=1,
            minloglevel=2,
        )
    except RuntimeError as error:
        raise UsageError(
            f"no vocabulary of {settings.vocabulary} pieces fits the corpus ({error})"
        ) from error
    vocabulary = written.getvalue()
    processor = SentencePieceProcessor(model_proto=vocabulary)
    pieces = [*processor.id_to_piece(list(range(len(processor)))), _PAD]
    config = MarianConfig(
        vocab_size=len(pieces),
        d_model=settings.width,
        encoder_layers=settings.layers,
        decoder_layers=settings.layers,
        encoder_attention_heads=settings.heads,
        decoder_attention_heads=settings.heads,
        encoder_ffn_dim=settings.feed_forward,
        decoder_ffn_dim=settings.feed_forward,
        activation_function="relu",
        max_position_embeddings=1024,
        scale_embedding=True,
        init_std=(2 * settings.width) ** -0.5,
        pad_token_id=pieces.index(_PAD),
        decoder_start_token_id=pieces.index(_PAD),
        eos_token_id=pieces.index(END),
        forced_eos_token_id=None,
    )
    return Network(MarianMTModel(config), Tokenizer(vocabulary, vocabulary), pieces)
