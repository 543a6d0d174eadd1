"""The one owner of CTranslate2: n-best decoding and scoring, in the background."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import ctranslate2

from ontoloc.errors import ModelError
from ontoloc.nmt.devices import usable_cores
from ontoloc.nmt.folder import CT2, TOKENIZER
from ontoloc.nmt.tokenizer import Tokenizer
from ontoloc.progress import SILENT, Observer

Item = TypeVar("Item")
Result = TypeVar("Result")

# Input pieces in one batch, times the beam. On the CPU, larger batches fall out of the cache.
_BATCH_PIECES = {"cpu": 2_400, "cuda": 100_000}


class Hypothesis(NamedTuple):
    text: str
    score: float  # the log-probability of all its pieces and the end token
    pieces: int
    finished: bool = True  # False when it ran into the length limit


@dataclass(frozen=True)
class Search:
    beam: int
    hypotheses: int
    length_penalty: float = 0


class Decoder:
    """Each batch holds inputs of one length. Nothing is padded, so no result depends on its neighbours."""

    def __init__(self, folder: Path, device: str = "auto", observer: Observer = SILENT) -> None:
        self.tokenizer = Tokenizer.load(folder / TOKENIZER)
        self.device = "cuda" if device == "cuda" or (device == "auto" and _gpus()) else "cpu"
        try:
            self._translator = self._load(folder)
        except (RuntimeError, ValueError) as error:
            if device != "auto" or self.device == "cpu":
                raise ModelError(f"{folder}: the model cannot run on {self.device} ({error})") from error
            observer.warn(f"Using the CPU, because CUDA cannot be used ({error}).")
            self.device = "cpu"
            self._translator = self._load(folder)
        # One thread more than CTranslate2 has workers, so that a batch is always waiting.
        self._threads = ThreadPoolExecutor(self._translator.num_translators + 1)
        self._pending: list[Future[Any]] = []

    @contextmanager
    def working(self) -> Iterator[None]:
        """Drop the batches that still wait when the block ends, so that Ctrl-C stops at once."""
        try:
            yield
        finally:
            for future in self._pending:
                future.cancel()

    def decode(self, inputs: Sequence[str], search: Search) -> Iterator[tuple[int, list[Hypothesis]]]:
        """Each input's index and best translations, batch by batch. Work starts before they are asked for."""
        prefix = list(self.tokenizer.target_prefix)

        def translate(batch: list[list[str]]) -> list[list[Hypothesis]]:
            limit = self._length_limit(len(batch[0]))
            results = self._translator.translate_batch(
                batch,
                [prefix] * len(batch) if prefix else None,
                beam_size=search.beam,
                patience=max(1, search.hypotheses / search.beam),
                num_hypotheses=search.hypotheses,
                length_penalty=search.length_penalty,
                max_input_length=0,
                max_decoding_length=limit,
                return_scores=True,
            )
            return [
                [
                    Hypothesis(self.tokenizer.text(pieces), score, len(pieces), len(pieces) < limit)
                    for pieces, score in zip(result.hypotheses, result.scores, strict=True)
                ]
                for result in results
            ]

        sources = [self.tokenizer.source_pieces(text) for text in inputs]
        return self._in_batches(translate, sources, [(len(source),) for source in sources], search.beam)

    def score(self, pairs: Sequence[tuple[str, str]]) -> Iterator[tuple[int, Hypothesis]]:
        """Each pair's index, and its second text as if the model had written it for the first."""
        skipped = len(self.tokenizer.target_prefix)

        def score(batch: list[tuple[list[str], list[str], str]]) -> list[Hypothesis]:
            sources, targets, texts = zip(*batch, strict=True)
            results = self._translator.score_batch(sources, targets, max_input_length=0)
            return [
                Hypothesis(text, sum(result.log_probs[skipped:]), len(target))
                for text, target, result in zip(texts, targets, results, strict=True)
            ]

        items = [
            (self.tokenizer.source_pieces(one), self.tokenizer.target_pieces(two), two) for one, two in pairs
        ]
        return self._in_batches(score, items, [(len(one), len(two)) for one, two, _ in items], 3)

    def piece_scores(self, text: str, pieces: list[str]) -> list[float]:
        """The log-probability of each of ``pieces`` as the translation of ``text``."""
        return list(self._translator.score_batch([self.tokenizer.source_pieces(text)], [pieces])[0].log_probs)

    def _length_limit(self, source_pieces: int) -> int:
        """Room for any real translation; a loop would otherwise hold up its whole batch."""
        own_pieces = source_pieces - len(self.tokenizer.source_prefix)
        return min(2 * own_pieces + 12 + len(self.tokenizer.target_prefix), 510)

    def _load(self, folder: Path) -> Any:
        if self.device == "cpu":
            return ctranslate2.Translator(
                str(folder / CT2), compute_type="int8", inter_threads=usable_cores(), intra_threads=1
            )
        if not _gpus():
            raise RuntimeError("no CUDA device was found")
        # Never float16, in which T5 overflows.
        translator = ctranslate2.Translator(
            str(folder / CT2), "cuda", device_index=list(range(_gpus())), compute_type="float32"
        )
        # CUDA's libraries are only looked for at the first product of matrices.
        translator.translate_batch([self.tokenizer.source_pieces("")], max_decoding_length=2)
        return translator

    def _in_batches(
        self,
        work: Callable[[list[Item]], list[Result]],
        items: list[Item],
        shapes: Sequence[tuple[int, ...]],
        width: int,
    ) -> Iterator[tuple[int, Result]]:
        groups, batches = defaultdict(list), []
        for index, shape in enumerate(shapes):
            groups[shape].append(index)
        for shape, indexes in groups.items():
            size = max(1, _BATCH_PIECES[self.device] // (width * max(shape)))
            count = -(-len(indexes) // size)
            batches += [indexes[start::count] for start in range(count)]
        futures = [self._threads.submit(_halving, work, [items[i] for i in batch]) for batch in batches]
        self._pending = [future for future in self._pending if not future.done()] + futures
        answered = zip(batches, futures, strict=True)
        return (item for batch, future in answered for item in zip(batch, future.result(), strict=True))


def _gpus() -> int:
    return int(ctranslate2.get_cuda_device_count())


def _halving(work: Callable[[list[Item]], list[Result]], batch: list[Item]) -> list[Result]:
    """Do the work, in smaller batches for as long as the GPU's memory runs out."""
    try:
        return work(batch)
    except RuntimeError as error:
        if "out of memory" not in str(error):
            raise ModelError(f"the model failed: {error}") from error
        if len(batch) == 1:
            raise ModelError("the GPU is out of memory; free some, or use --device cpu") from error
    half = len(batch) // 2
    return _halving(work, batch[:half]) + _halving(work, batch[half:])
