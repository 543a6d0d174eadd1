"""The paper's TransEmbedd: the top layer of the translator's encoder and decoder, in place of embeddings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from ontoloc.disentangle.words import Pieces, Reader, Words, pad, unpad
from ontoloc.nmt.network import Network
from ontoloc.nmt.tokenizer import END

_LONGEST = 500  # pieces; Marian has 512 positions


@dataclass(frozen=True)
class TransformerReader:
    network: Network

    @property
    def embeddings(self) -> Tensor:
        table: Tensor = self.network.model.get_input_embeddings().weight
        return table

    def read(self, labels: Pieces, *, target: bool) -> Words:
        if target:
            rows, mask = pad([label[:_LONGEST] for label in labels], self.embeddings.device)
            return self.read_embedded(functional.embedding(rows, self.embeddings), mask)
        end = self.network.ids[END]
        rows, mask = pad([[*label[:_LONGEST], end] for label in labels], self.embeddings.device)
        return unpad(self.network.model.get_encoder()(rows, attention_mask=mask).last_hidden_state, mask)

    def read_embedded(self, embedded: Tensor, mask: Tensor) -> Words:
        model = self.network.model
        start = self.embeddings[model.config.decoder_start_token_id].detach().expand(len(embedded), 1, -1)
        decoder = model.get_decoder()
        outputs = decoder(
            inputs_embeds=torch.cat([start, embedded], dim=1)
            * getattr(decoder.embed_tokens, "embed_scale", 1),
            # With the source to attend to, matching could be learnt by copying it, whatever the target says.
            encoder_hidden_states=torch.zeros_like(start),
            use_cache=False,
        )
        return unpad(outputs.last_hidden_state[:, 1:], mask)


class FrozenReader:
    """Reads each label once. A Transformer that does not learn gives the same in every epoch."""

    def __init__(self, reader: Reader, sources: Iterable[Sequence[int]], targets: Iterable[Sequence[int]]):
        self.embeddings = reader.embeddings.detach()
        self._reader = reader
        self._vectors = _read_all(reader, sources, target=False), _read_all(reader, targets, target=True)

    def read(self, labels: Pieces, *, target: bool) -> Words:
        vectors = [self._vectors[target][tuple(label)] for label in labels]
        table = torch.cat(vectors)
        lengths = torch.tensor([len(label) for label in vectors], device=table.device)
        return Words(table, torch.arange(len(table), device=table.device), lengths)

    def read_embedded(self, embedded: Tensor, mask: Tensor) -> Words:
        return self._reader.read_embedded(embedded, mask)


@torch.no_grad()
def _read_all(reader: Reader, labels: Iterable[Sequence[int]], target: bool) -> dict[tuple[int, ...], Tensor]:
    distinct = sorted(set(map(tuple, labels)), key=lambda label: (len(label), label))
    vectors: list[Tensor] = []
    for start in range(0, len(distinct), 128):
        table, rows, lengths = reader.read(distinct[start : start + 128], target=target)
        vectors += table[rows].split(lengths.tolist())
    return dict(zip(distinct, vectors, strict=True))
