"""Decoding, rescoring, translating and training on CUDA beside the CPU, within one process.

Loading the model and a first small batch are not counted, except in training.
"""

import argparse
import time
from collections.abc import Callable

import numpy as np
import torch
from harness import options, print_header, print_row, read_set, scratch

from ontoloc.disentangle import Scorer
from ontoloc.evaluation import Dataset, answer, score
from ontoloc.nmt import find_model
from ontoloc.nmt.folder import shipped
from ontoloc.training import TrainSettings, train_on
from ontoloc.translation import Engine, EngineSettings

# Labels, seconds, and the figure that shows whether the devices agree.
Result = tuple[int, float, str]


def decoding(args: argparse.Namespace, dataset: Dataset, device: str) -> Result:
    """The bare model with beam 4."""
    return _translate(args, dataset, EngineSettings(args.base, device, plain=True))


def translating(args: argparse.Namespace, dataset: Dataset, device: str) -> Result:
    """The default settings: decoding, rescoring, ranking and checks."""
    return _translate(args, dataset, EngineSettings(args.base, device))


def rescoring(args: argparse.Namespace, dataset: Dataset, device: str) -> Result:
    scorer = Scorer.load(shipped("fusion-en-de"), device)
    sources, targets, _ = zip(*dataset.pairs, strict=True)
    scorer.embed(sources[:10], "en")
    started = time.perf_counter()
    cosines = np.sum(scorer.embed(sources, "en") * scorer.embed(targets, "de"), axis=1)
    return 2 * len(dataset), time.perf_counter() - started, f"mean cosine {cosines.mean():.4f}"


def training(args: argparse.Namespace, dataset: Dataset, device: str) -> Result:
    """All four stages, on the other folds."""
    rest, test = dataset.split(args.fold)
    rest = rest.split(0)[0]  # nothing is ever trained on fold 0
    with scratch(args.work) as folder:
        started = time.perf_counter()
        train_on(rest, folder / "model", TrainSettings(args.base, device=device))
        seconds = time.perf_counter() - started
        engine = Engine("en", "de", EngineSettings(str(folder / "model"), device))
        return len(rest), seconds, f"exact {score(test, answer(engine, test)).exact:.1f}"


def _translate(args: argparse.Namespace, dataset: Dataset, settings: EngineSettings) -> Result:
    engine = Engine("en", "de", settings)
    answer(engine, dataset.sample(10))
    started = time.perf_counter()
    proposals = dict(zip(dataset.pairs, answer(engine, dataset), strict=True))
    seconds = time.perf_counter() - started
    test = dataset.split(args.fold)[1]
    return len(dataset), seconds, f"exact {score(test, [proposals[pair] for pair in test.pairs]).exact:.1f}"


WORK: dict[str, Callable[[argparse.Namespace, Dataset, str], Result]] = {
    work.__name__: work for work in (decoding, rescoring, translating, training)
}


def main() -> None:
    parser = options(__doc__, list(WORK))
    parser.add_argument("--set", default="stw", help="the English-German pairs to work on")
    parser.add_argument("--devices", nargs="+", choices=["cuda", "cpu"], default=["cuda", "cpu"])
    parser.add_argument("--sample", type=int, help="use so many pairs only, for a trial")
    args = parser.parse_args()
    if "cuda" in args.devices and not torch.cuda.is_available():
        parser.error("torch finds no CUDA device; measure the CPU alone with --devices cpu")
    dataset = read_set(args.data, args.set)
    dataset = dataset.sample(args.sample or len(dataset))
    find_model(args.base, "en", "de")

    names = {device: torch.cuda.get_device_name() if device == "cuda" else "CPU" for device in args.devices}
    title = f"{args.base} on {args.set}; exact match on fold {args.fold}"
    print_header(title, "Work", "Device", "Labels", "Seconds", "Labels a second", "Result")
    for name in args.only:
        for device in args.devices:
            labels, seconds, figure = WORK[name](args, dataset, device)
            print_row(
                name, names[device], f"{labels:,}", f"{seconds:.2f}", f"{labels / seconds:,.0f}", figure
            )


if __name__ == "__main__":
    main()
