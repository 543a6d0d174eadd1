"""Dealing pairs into batches."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from ontoloc.disentangle.objective import Example
from ontoloc.nmt.network import Network
from ontoloc.nmt.tokenizer import UNKNOWN

Item = TypeVar("Item")

_LONGEST = 510  # pieces: the most that the decoder will write
_POOL = 200  # batches that are sorted together: all that a streamed corpus needs in memory


class Sample(NamedTuple):
    source: list[int]  # all that the encoder reads
    target: list[int]  # all that the decoder writes
    label: Example | None = None  # the bare pair, for the module


Batch = Sequence[Sample]


def sample_of(network: Network, source: str, target: str) -> Sample:
    """For a narrowed network, whose first ids are those that it can write."""
    writable, unknown = len(network.outputs or network.pieces), network.ids[UNKNOWN]
    written = [piece if piece < writable else unknown for piece in network.target_ids(target)]
    longest = min(_LONGEST, getattr(network.model.config, "max_position_embeddings", _LONGEST))
    return Sample(network.source_ids(source)[:longest], written[:longest])


def batches(samples: Iterable[Sample], size: int, dice: random.Random) -> Iterator[Batch]:
    """``batch_count`` batches in random order, each of similar lengths, so that little is padding."""
    for pool in chunks(samples, size * _POOL):
        dice.shuffle(pool)
        # Coarse in the target's length, which leaves the source's room to be sorted too.
        pool.sort(key=lambda sample: (round(5 * math.log(len(sample.target))), len(sample.source)))
        dealt = list(chunks(pool, size))
        dice.shuffle(dealt)
        yield from dealt


def batch_count(samples: int, size: int) -> int:
    return math.ceil(samples / size)


def chunks(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk
