"""A network cut down to the pieces that one training needs, which makes every step cheaper."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import torch
from torch import Tensor, nn
from torch.nn import functional

from ontoloc.nmt.network import Network


class _Head(nn.Module):
    """An output layer over the first rows of a table."""

    def __init__(self, weight: nn.Parameter, outputs: int) -> None:
        super().__init__()
        self.weight = weight
        self.outputs = outputs

    def forward(self, states: Tensor) -> Tensor:
        return functional.linear(states, self.weight[: self.outputs])


@contextmanager
def narrowed(network: Network, read: Iterable[int]) -> Iterator[Network]:
    """The same model with new ids: first the pieces that it may write, then the others of ``read``.

    Its softmax is thus the exported model's. Afterwards the rows go back into the whole tables.
    """
    model, config = network.model, network.model.config
    outputs = network.output_ids()
    start = config.decoder_start_token_id
    kept = outputs + sorted({*read, start}.difference(outputs))
    row = {old: new for new, old in enumerate(kept)}
    head, bias = model.lm_head, getattr(model, "final_logits_bias", None)
    embeddings = [
        model.get_input_embeddings(),
        model.get_encoder().embed_tokens,
        model.get_decoder().embed_tokens,
    ]
    before = {layer: (layer.weight, layer.padding_idx) for layer in embeddings}
    # By identity, so that tables which were tied stay tied.
    tables = {
        whole: nn.Parameter(whole.detach()[kept]) for whole in {head.weight, *(e.weight for e in embeddings)}
    }

    for layer, (whole, padding) in before.items():
        layer.weight, layer.padding_idx = tables[whole], row.get(padding)
    model.lm_head = _Head(tables[head.weight], len(outputs))
    config.decoder_start_token_id = row[start]
    if bias is not None:
        model.final_logits_bias = bias[:, outputs]
    try:
        pieces = [network.pieces[index] for index in kept]
        yield Network(model, network.tokenizer, pieces, frozenset(pieces[: len(outputs)]))
    finally:
        for layer, (whole, padding) in before.items():
            layer.weight, layer.padding_idx = whole, padding
        model.lm_head = head
        config.decoder_start_token_id = start
        if bias is not None:
            model.final_logits_bias = bias
    with torch.no_grad():
        for whole, table in tables.items():
            whole[kept] = table
