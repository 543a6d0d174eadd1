"""What the terminal shows: messages and progress on standard error, results on standard output."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn, TimeRemainingColumn
from rich.table import Table

from ontoloc.cli import printable
from ontoloc.progress import Observer


def _console(*, stderr: bool) -> Console:
    """Brackets and colons in labels stay text. rich itself honours NO_COLOR."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


class Terminal(Observer):
    def __init__(self, quiet: bool = False, yes: bool = False) -> None:
        self._quiet = quiet
        self._yes = yes
        self._console = _console(stderr=True)
        self._progress = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TextColumn("{task.fields[count]}"),
            TimeElapsedColumn(),
            TimeRemainingColumn(),
            console=self._console,
            transient=True,
            refresh_per_second=4,
            redirect_stdout=False,
        )

    def note(self, message: str, style: str | None = None) -> None:
        if not self._quiet:
            self._console.print(printable(message), style=style, soft_wrap=True)

    def warn(self, message: str) -> None:
        self._console.print(f"Warning: {printable(message)}", style="yellow", soft_wrap=True)

    def confirm(self, question: str) -> bool:
        if self._yes or not (sys.stdin.isatty() and self._console.is_terminal):
            return self._yes
        self._progress.stop()
        try:
            return click.confirm(printable(question), err=True)
        finally:
            if self._progress.tasks:
                self._progress.start()

    @contextmanager
    def task(self, description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
        if self._quiet or not self._console.is_terminal:
            yield lambda done: None
            return
        progress, completed = self._progress, 0
        task = progress.add_task(printable(description), total=total, count="")

        def advance(done: int) -> None:
            nonlocal completed
            completed += done
            progress.update(task, completed=completed, count=f"{completed:,}/{total:,}" if total else "")

        progress.start()
        try:
            yield advance
        finally:
            progress.remove_task(task)
            if not progress.tasks:
                progress.stop()


def print_json(result: object) -> None:
    click.echo(json.dumps(result, indent=2, default=str))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> None:
    """The first column is text, and the others are figures."""
    table = Table(title=title and printable(title), title_justify="left", box=None, pad_edge=False)
    for index, heading in enumerate(headings):
        table.add_column(heading, justify="right" if index else "left", overflow="fold")
    for row in rows:
        table.add_row(*(printable(str(cell)) for cell in row))
    console = _console(stderr=False)
    if not console.is_terminal:
        console.width = 200  # a log or a pipe has no edge to wrap at
    console.print(table)
