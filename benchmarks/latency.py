"""How long a user waits: each everyday command as a whole process, and as a call with the model loaded.

All but the first two rows start from a fresh copy of TheSoz, translated whole beforehand.
"""

import argparse
import shutil
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

import openpyxl
from harness import ONTOLOC, median, options, print_header, print_row, read_set, run, scratch
from inputs import input_file, write_english

import ontoloc


class Case(NamedTuple):
    arguments: list[object]
    call: Callable[[], object] | None = None


class Cases:
    """Each public method sets up an empty folder for one row."""

    def __init__(self, args: argparse.Namespace, home: Path) -> None:
        self._args, self._home = args, home
        self._translator = ontoloc.Translator(args.base, device="cpu")
        self._labels = read_set(args.data, "thesoz").split(0)[0]
        write_english(home / "first.ttl", self._labels.sample(20, seed=1))
        self._translator.translate(home / "first.ttl", "de")  # converts and loads the model

    def help(self, folder: Path) -> Case:
        return Case(["--help"])

    def twenty(self, folder: Path) -> Case:
        write_english(folder / "twenty.ttl", self._labels.sample(20))
        return self._translate(folder / "twenty.ttl")

    def changed(self, folder: Path) -> Case:
        file = self._copy(folder)
        text = file.read_bytes()
        labels = (f'"en">{pair.source}<'.encode() for pair in self._labels.sample(100).pairs)
        for label in [label for label in labels if text.count(label) == 1][:10]:
            text = text.replace(label, label[:-1] + b" in cities<")
        file.write_bytes(text)
        return self._translate(file)

    def unchanged(self, folder: Path) -> Case:
        return self._translate(self._copy(folder))

    def apply(self, folder: Path) -> Case:
        file, returned = self._copy(folder), self._returned
        return Case(["apply", file, returned, "--to", "de"], partial(ontoloc.apply, file, "de", returned))

    def status(self, folder: Path) -> Case:
        file = self._copy(folder)
        return Case(["status", file], partial(ontoloc.status, file))

    def export(self, folder: Path, format: str) -> Case:
        file = self._copy(folder)
        return Case(
            ["export", file, "--to", "de", "--format", format], partial(ontoloc.export, file, "de", format)
        )

    def _translate(self, file: Path) -> Case:
        arguments = ["translate", file, "--to", "de", "--model", self._args.base, "--device", "cpu"]
        return Case(arguments, partial(self._translator.translate, file, "de"))

    def _copy(self, folder: Path) -> Path:
        shutil.copytree(self._translated.parent, folder, dirs_exist_ok=True)
        return folder / self._translated.name

    @cached_property
    def _translated(self) -> Path:
        (self._home / "translated").mkdir()
        file = shutil.copy(input_file(self._args.data, self._args.work, "thesoz"), self._home / "translated")
        self._translator.translate(file, "de")
        return Path(file)

    @cached_property
    def _returned(self) -> Path:
        """The whole exported workbook, with every tenth label approved."""
        path = ontoloc.export(self._translated, "de", output=self._home / "returned.xlsx").path
        workbook = openpyxl.load_workbook(path)
        header, *rows = workbook.active.rows
        translation, decision = map([cell.value for cell in header].index, ("Translation", "Decision"))
        for row in rows[::10]:
            row[decision].value = "approve" if row[translation].value else None
        workbook.save(path)
        return path


ROWS: dict[str, tuple[str, Callable[[Cases, Path], Case]]] = {
    "help": ("--help", Cases.help),
    "twenty": ("translate 20 labels", Cases.twenty),
    "changed": ("translate TheSoz again, ten labels changed", Cases.changed),
    "unchanged": ("translate TheSoz again, none changed", Cases.unchanged),
    "apply": ("apply a workbook, a tenth of it decided", Cases.apply),
    "status": ("status", Cases.status),
    **{
        name: (f"export as {name}", partial(Cases.export, format=name))
        for name in ("xlsx", "csv", "xliff", "tbx")
    },
}


def main() -> None:
    parser = options(__doc__, list(ROWS))
    parser.add_argument("--repeat", type=int, default=3, help="report the median of so many runs")
    args = parser.parse_args()

    @contextmanager
    def prepared(name: str) -> Iterator[Case]:
        with scratch(args.work) as folder:
            yield ROWS[name][1](cases, folder)

    with scratch(args.work) as home:
        cases = Cases(args, home)
        title = f"Waiting times with {args.base}; the median of {args.repeat}"
        print_header(title, "Work", "Command, seconds", "Peak MB", "Loads a model", "Python call, seconds")
        for name in args.only:
            with prepared(name) as case:  # not timed, and it warms the disk's cache
                imports = run(sys.executable, "-X", "importtime", ONTOLOC, *case.arguments).messages
            runs, calls = [], []
            for _ in range(args.repeat):
                with prepared(name) as case:
                    runs.append(run(ONTOLOC, *case.arguments))
                if case.call:
                    with prepared(name) as case:
                        started = time.perf_counter()
                        case.call()
                        calls.append(time.perf_counter() - started)
            command, call = median(runs), f"{statistics.median_high(calls):.2f}" if calls else None
            loads = "yes" if " ctranslate2" in imports else "no"
            print_row(ROWS[name][0], f"{command.seconds:.2f}", round(command.megabytes), loads, call)


if __name__ == "__main__":
    main()
