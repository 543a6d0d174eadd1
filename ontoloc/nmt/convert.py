"""From torch to CTranslate2."""

import copy
from pathlib import Path
from typing import Any

import torch
from ctranslate2.converters import Converter
from ctranslate2.converters import transformers as loaders
from sentencepiece import sentencepiece_model_pb2

from ontoloc.errors import ModelError
from ontoloc.nmt.decoder import Decoder
from ontoloc.nmt.families import FAMILIES
from ontoloc.nmt.folder import CT2, TOKENIZER, write_checksums
from ontoloc.nmt.network import Network
from ontoloc.nmt.tokenizer import END, UNKNOWN, Tokenizer

_PROBES = ("water", "Social policy", "protection of the environment in developing countries")
_PROBE_STEPS = 6
_TOLERANCE = 0.25  # mean gap in log-probability a token; int8 weights account for about 0.03


def export(network: Network, folder: Path) -> None:
    """Write the tokenizer and the int8 model into ``folder``, and check that they agree with torch."""
    _Converter(network).convert(str(folder / CT2), quantization="int8", force=True)
    _writable_only(network).save(folder / TOKENIZER)
    write_checksums(folder)
    gap = _disagreement(network, Decoder(folder, "cpu"))
    if not gap <= _TOLERANCE:
        raise ModelError(
            f"the converted model disagrees with the original by {gap:.2f} in log-probability a token, "
            "so it was not kept; CTranslate2 may not support this architecture"
        )


class _Converter(Converter):  # type: ignore[misc]
    """Converts a network in memory, and cuts its output layer down to the pieces that it may write."""

    def __init__(self, network: Network) -> None:
        self.network = network

    def _load(self) -> Any:
        network = self.network
        model = copy.deepcopy(network.model).to("cpu", torch.float32).requires_grad_(False)
        spec = getattr(loaders, FAMILIES[model.config.model_type].loader_class)().get_model_spec(model)
        kept = network.output_ids()
        spec.encoder.embeddings[0].weight = model.get_encoder().embed_tokens.weight[: len(network.pieces)]
        spec.decoder.embeddings.weight = model.get_decoder().embed_tokens.weight[kept]
        spec.decoder.projection.weight = model.lm_head.weight[kept]
        if spec.decoder.projection.has_bias():
            spec.decoder.projection.bias = model.final_logits_bias[0, kept]
        spec.register_source_vocabulary(network.pieces)
        spec.register_target_vocabulary([network.pieces[index] for index in kept])
        start = model.config.decoder_start_token_id
        spec.config.decoder_start_token = network.pieces[start] if start in kept else END
        spec.config.bos_token = spec.config.eos_token = END
        spec.config.unk_token = UNKNOWN
        return spec


def _writable_only(network: Network) -> Tokenizer:
    """The tokenizer, made to spell a target with the pieces that the output layer keeps."""
    kept = {network.pieces[index] for index in network.output_ids()}
    model = sentencepiece_model_pb2.ModelProto.FromString(network.tokenizer.target_model)
    for piece in model.pieces:
        if piece.type == piece.NORMAL and piece.piece not in kept:
            piece.type = piece.UNUSED
    tokenizer = network.tokenizer
    return Tokenizer(
        tokenizer.source_model, model.SerializeToString(), tokenizer.source_prefix, tokenizer.target_prefix
    )


@torch.no_grad()
def _disagreement(network: Network, decoder: Decoder) -> float:
    """Let torch translate the probes greedily, and compare the two models' scores for what it wrote."""
    model, kept = network.model.eval(), network.output_ids()
    gaps = []
    for probe in _PROBES:
        source = torch.tensor([network.source_ids(probe)], device=model.device)
        forced = [network.ids[piece] for piece in network.tokenizer.target_prefix]
        written = [model.config.decoder_start_token_id]
        expected: list[float] = []
        while len(expected) < _PROBE_STEPS and (not expected or written[-1] != network.ids[END]):
            so_far = torch.tensor([written], device=model.device)
            scores = model(source, decoder_input_ids=so_far).logits[0, -1, kept].float().log_softmax(-1)
            best = kept.index(forced.pop(0)) if forced else int(scores.argmax())
            written.append(kept[best])
            expected.append(float(scores[best]))
        found = decoder.piece_scores(probe, [network.pieces[index] for index in written[1:]])
        gaps += [abs(one - other) for one, other in zip(expected, found, strict=False)]
    return sum(gaps) / len(gaps)
