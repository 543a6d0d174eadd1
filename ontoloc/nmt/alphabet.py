"""Making a network able to write every character and piece of its training labels."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from sentencepiece import sentencepiece_model_pb2

from ontoloc.nmt.network import Network
from ontoloc.nmt.tokenizer import UNKNOWN


def learn_alphabet(network: Network, targets: Sequence[str]) -> Network:
    """Give each character that the network cannot write (T5: ``Ä``, ``³``) a piece and an embedding."""
    characters = sorted({character for text in targets for character in text if not character.isspace()})
    missing = [
        character
        for character in characters
        if network.tokenizer.copied(character) != character or character not in network.ids
    ]
    if missing:
        network = _with_characters(network, missing)
    if network.outputs is None:
        return network
    used = {piece for text in targets for piece in network.tokenizer.target_pieces(text)}
    return replace(network, outputs=network.outputs.union(used, characters))


def _with_characters(network: Network, characters: list[str]) -> Network:
    new = [character for character in characters if character not in network.ids]
    model, pieces = network.model, [*network.pieces, *new]
    if len(pieces) > model.config.vocab_size:
        model.resize_token_embeddings(len(pieces), mean_resizing=False)
    # Where such a character was due, the network has so far written the unknown token, or the character's
    # plain form. It starts near both, with a direction of its own in which it can come to beat them.
    unknown = network.ids[UNKNOWN]
    with torch.no_grad():
        for table in {model.get_input_embeddings().weight, model.get_output_embeddings().weight}:
            for index, character in enumerate(new, len(network.pieces)):
                plain = network.ids.get(network.tokenizer.copied(character.lower()), unknown)
                blend = 0.7 * (table[unknown] + table[plain])
                own = torch.randn(len(blend), generator=torch.Generator().manual_seed(ord(character)))
                table[index] = blend + 0.7 * blend.std() * own.to(blend)
    tokenizer = replace(
        network.tokenizer,
        source_model=_extended(network.tokenizer.source_model, characters),
        target_model=_extended(network.tokenizer.target_model, characters),
    )
    return Network(model, tokenizer, pieces, network.outputs)


def _extended(serialised: bytes, characters: list[str]) -> bytes:
    """User-defined pieces are exempt from normalisation, so ``³`` stays apart from ``3``."""
    model = sentencepiece_model_pb2.ModelProto.FromString(serialised)
    known = {piece.piece for piece in model.pieces}
    for character in characters:
        if character not in known:
            model.pieces.add(piece=character, score=0, type=model.SentencePiece.USER_DEFINED)
    return bytes(model.SerializeToString())
