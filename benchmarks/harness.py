"""What the benchmarks share: their options, the public sets, timed processes and Markdown tables."""

import argparse
import json
import platform
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ontoloc.evaluation import FOLDS, Dataset, read_dataset
from ontoloc.nmt.devices import usable_cores

BASE = "google-t5/t5-small"
PEERS = Path(__file__).parent / "peers"
ONTOLOC = Path(sysconfig.get_path("scripts")) / "ontoloc"

# A child's peak memory starts at its parent's, so each command is started by a process that holds nothing.
_STOPWATCH = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(f"\\n{[time.perf_counter() - start, peak / 1e6]}")
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Run(NamedTuple):
    seconds: float  # by the clock, from start to exit
    megabytes: float  # peak resident memory
    output: str
    messages: str


def options(description: str | None, rows: Sequence[str]) -> argparse.ArgumentParser:
    """The options of every benchmark, for the caller to add to."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds pairs/ and vocabularies/")
    parser.add_argument("--only", nargs="+", choices=rows, default=rows, help="the rows to measure")
    parser.add_argument(
        "--work", type=Path, default=Path("build/benchmarks"), help="where inputs and results are kept"
    )
    parser.add_argument("--base", default=BASE, help="the base model: a hub name or a folder")
    parser.add_argument(
        "--fold", type=int, choices=range(FOLDS), default=0, help="the test fold; leave 0 for final figures"
    )
    return parser


def read_set(data: Path, name: str, target: str = "de") -> Dataset:
    return read_dataset([data / "pairs" / f"en-{target}" / f"{name}.tsv"], "en", target)


def read_training(data: Path, name: str, fold: int, target: str = "de") -> tuple[Dataset, Dataset]:
    """The other folds and the test fold. ``icd10-1000`` draws 1,000 pairs from the other folds of icd10."""
    pairs, _, size = name.rpartition("-")
    training, test = read_set(data, pairs if size.isdigit() else name, target).split(fold)
    training = training.split(0)[0]  # nothing is ever trained on fold 0
    return training.sample(int(size)) if size.isdigit() else training, test


def run(*command: object) -> Run:
    """Run a whole process. A failure ends the benchmark: its time would mean nothing."""
    words = [str(word) for word in command]
    done = subprocess.run(
        [sys.executable, "-IS", "-c", _STOPWATCH, *words], capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        sys.exit(f"{' '.join(words)} failed:\n{done.stderr}")
    output, _, figures = done.stdout.rstrip().rpartition("\n")
    return Run(*json.loads(figures), output, done.stderr)


def median(runs: Sequence[Run]) -> Run:
    """The middle run by time; of two, the slower."""
    return sorted(runs)[len(runs) // 2]


@contextmanager
def scratch(work: Path) -> Iterator[Path]:
    """An empty folder, so that a run finds no earlier ledger or output."""
    work.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=work) as folder:
        yield Path(folder)


def print_header(title: str, *columns: str, machine: bool = True) -> None:
    described = f"{usable_cores()} cores, {platform.machine()}, Python {platform.python_version()}"
    print(f"\n{title} ({described})\n" if machine else f"\n{title}\n")
    print_row(*columns)
    print("|" + "---|" * len(columns))


def print_row(*cells: object) -> None:
    """Rows are printed as they come, so an interrupted benchmark keeps what it has measured."""
    texts = (
        "" if cell is None else f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells
    )
    print(f"| {' | '.join(texts)} |", flush=True)
