"""Tables 2 to 5 of Tian et al. (2023): the four variants, the ablation, and the alignment scores.

Each row is a training on the other folds, tested on the model's score and fusion alone: the ranker's other
evidence is off. Results are saved as they come, and a second run trains only what is missing.
"""

import argparse
import hashlib
import json
import multiprocessing
import os
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path

import numpy as np
from harness import options, read_training
from paper_tables import print_tables

from ontoloc.cli.allocator import keep_freed_memory
from ontoloc.config import read_config
from ontoloc.disentangle import Scorer
from ontoloc.evaluation import Dataset
from ontoloc.nmt.devices import usable_cores
from ontoloc.nmt.folder import FUSION
from ontoloc.training import TrainSettings, configure, train_on
from ontoloc.training.workspace import Workspace
from ontoloc.translation import Engine, EngineSettings
from ontoloc.translation.fitting import Lesson
from ontoloc.translation.tuning import fusion_only, lesson_of

SETS = ["stw", "icd10-1000", "thesoz", "icd10", "dk-gaap"]
_NO_ADVERSARY = {"beta_adv": 0}
_NO_MATCHING = {"beta_sem": 0, "beta_rivals": 0}
# What each training changes in the module's settings, and in those of stage 3.
RUNS = {
    "nmt": ({}, {"beta_dis": 0, **_NO_ADVERSARY}),
    "all": ({}, {}),
    "vae": ({"beta_lang": 0, **_NO_MATCHING}, _NO_ADVERSARY),
    "vae-sem": ({"beta_lang": 0}, _NO_ADVERSARY),
    "vae-lang": (_NO_MATCHING, _NO_ADVERSARY),
    "dis": ({}, _NO_ADVERSARY),
    "frozen": ({}, {"module_rate": 0}),
    "word-rae": ({"composition": "recursive"}, {}),
    "trans-avg": ({"inputs": "transformer"}, {}),
    "trans-rae": ({"inputs": "transformer", "composition": "recursive"}, {}),
}


def main() -> None:
    parser = options(__doc__, list(RUNS))
    parser.add_argument("--sets", nargs="+", choices=SETS, default=["stw", "icd10-1000"])
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--jobs", type=int, default=1, help="trainings at once; they share out the cores")
    parser.add_argument("--config", type=Path, help="a file whose [train] table replaces the defaults")
    parser.add_argument("--sample", type=int, help="train and test on so many pairs only, for a trial")
    parser.add_argument("--report", type=Path, help="print the results saved in this file, and train nothing")
    args = parser.parse_args()
    tests = {name: parts(args, name)[1] for name in args.sets}
    if args.report:
        print_tables(tests, _read(args.report), args.fold)
        return

    settings = configure(read_config(args.config).train if args.config else {})
    # Results under other settings are kept apart. The device and the place of the base make no difference.
    identity = repr((settings, Path(args.base).name, args.fold, args.sample))
    saved = args.work / f"papers-{hashlib.sha256(identity.encode()).hexdigest()[:8]}.jsonl"
    saved.parent.mkdir(parents=True, exist_ok=True)
    saved.touch()
    done = _read(saved)
    missing = [(name, run) for run in args.only for name in args.sets if (name, run) not in done]
    failed = _run_all(args, replace(settings, base=args.base, device=args.device), missing, saved)
    print_tables(tests, _read(saved), args.fold)
    sys.exit(failed)


def parts(args: argparse.Namespace, name: str) -> tuple[Dataset, Dataset]:
    training, test = read_training(args.data, name, args.fold)
    return training.sample(args.sample or len(training)), test.sample(args.sample or len(test))


def measure(args: argparse.Namespace, settings: TrainSettings, name: str, run: str, folder: Path) -> dict:
    """Train one model, and record what it writes and how it aligns each test pair."""
    keep_freed_memory()
    training, test = parts(args, name)
    module, joint = RUNS[run]
    settings = replace(
        settings, module=replace(settings.module, **module), joint=replace(settings.joint, **joint)
    )
    record = {"set": name, "run": run}
    if run == "all":
        train_on(training, folder, settings, last_stage=2)
        record["pretrained_cosines"] = _module_cosines(
            Scorer.load(Workspace(folder).result(2) / FUSION), test
        )
    result = train_on(training, folder, settings)
    record |= {"beta_d": result.beta_d, "kept_base": result.kept_base}

    engine = Engine(test.source, test.target, EngineSettings(str(folder), args.device))
    lesson = lesson_of(engine.resources, test.pairs, test.context())
    record |= {"texts": _firsts(lesson, 0, test), "fused_texts": _firsts(lesson, result.beta_d, test)}
    if run == "nmt":
        record["cosines"] = _embedding_cosines(folder, test)
    else:
        record["cosines"] = _module_cosines(engine.resources.scorer.result(), test)
    shutil.rmtree(folder)
    return record


def _firsts(lesson: Lesson, beta: float, test: Dataset) -> list[str]:
    """What Eq. 10 chooses for each test pair; nothing where the model wrote no sound candidate."""
    table = lesson.table
    rows = [(draft, candidate) for draft in table.drafts for candidate in draft.candidates.values()]
    chosen = (rows[row] for row in lesson.firsts(fusion_only(beta).merits(table.values)))
    texts = {draft.request[:2]: draft.shape.restore(candidate.text) for draft, candidate in chosen}
    return [texts.get((pair.concept, pair.source), "") for pair in test.pairs]


def _module_cosines(scorer: Scorer, test: Dataset) -> list[float]:
    sources, targets, _ = zip(*test.pairs, strict=True)
    return np.sum(scorer.embed(sources, test.source) * scorer.embed(targets, test.target), axis=1).tolist()


def _embedding_cosines(folder: Path, test: Dataset) -> list[float]:
    """Without a module, a label is the mean of its pieces' embeddings."""
    from torch import cosine_similarity

    from ontoloc.nmt.network import load_network

    network = load_network(folder, test.source, test.target)
    table = network.model.get_input_embeddings().weight.detach()
    # The task prefix and the end token are the same in every label, and would pass for alignment.
    source_start, target_start = len(network.tokenizer.source_prefix), len(network.tokenizer.target_prefix)
    return [
        cosine_similarity(
            table[network.source_ids(pair.source)[source_start:-1]].mean(0),
            table[network.target_ids(pair.target)[target_start:-1]].mean(0),
            dim=0,
        ).item()
        for pair in test.pairs
    ]


def _run_all(
    args: argparse.Namespace, settings: TrainSettings, runs: list[tuple[str, str]], saved: Path
) -> bool:
    """Whether any failed. The others go on."""
    context = multiprocessing.get_context("spawn")
    numbers, failed = context.SimpleQueue(), False
    for number in range(args.jobs):
        numbers.put(number)
    with ProcessPoolExecutor(args.jobs, context, _take_cores, (numbers, args.jobs)) as pool:
        folders = {key: saved.with_suffix("") / "-".join(key) for key in runs}
        futures = {pool.submit(measure, args, settings, *key, folders[key]): key for key in runs}
        for future in as_completed(futures):
            if error := future.exception():
                failed = True
            else:
                with saved.open("a", encoding="utf-8") as file:
                    print(json.dumps(future.result()), file=file)
            print(*futures[future], f"failed: {error!r}" if error else f"saved in {saved}", file=sys.stderr)
    return failed


def _take_cores(numbers: multiprocessing.SimpleQueue, jobs: int) -> None:
    """torch and CTranslate2 each take every core that they see."""
    if jobs > 1 and hasattr(os, "sched_setaffinity"):
        cores = sorted(os.sched_getaffinity(0))
        share = max(1, usable_cores() // jobs)
        os.sched_setaffinity(0, cores[numbers.get() % len(cores) :: jobs][:share])


def _read(saved: Path) -> dict[tuple[str, str], dict]:
    records = map(json.loads, saved.read_text(encoding="utf-8").splitlines())
    return {(record["set"], record["run"]): record for record in records}


if __name__ == "__main__":
    main()
