"""Where a job's ledgers and reports are."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ontoloc.errors import InputError, OutputError, UsageError
from ontoloc.ledger.table import SUFFIX
from ontoloc.ontology import SUFFIXES
from ontoloc.shell import command_line
from ontoloc.workflow.job import Job, is_same_file
from ontoloc.workflow.memo import Memo

TABLE_SUFFIXES = (".tsv", ".csv")
REPORT, PATCH, AUDIT = ".report.html", ".patch.ru", ".audit.html"


def stem(path: Path) -> str:
    name = path.name
    for suffixes in ((".gz", ".zip"), (*SUFFIXES, *TABLE_SUFFIXES), (".babelon",)):
        if Path(name).suffix.lower() in suffixes:
            name = Path(name).stem
    return name


def beside(file: Path, target: str, suffix: str) -> Path:
    """``thesoz.rdf`` has ``thesoz.de.babelon.tsv``."""
    return file.parent / f"{stem(file)}.{target}{suffix}"


def companion(output: Path, target: str, shared: bool, suffix: str) -> Path:
    """A file that takes the output's folder and stem, and its language's tag if the output has several."""
    name = stem(output)
    base, _, tags = name.rpartition(".")
    if base and target in tags.split("+"):
        name = f"{base}.{target}"
    elif shared:
        name = f"{name}.{target}"
    return output.parent / (name + suffix)


def new_ledger(job: Job, target: str) -> Path:
    """Where the job's own ledger is, or is to be."""
    if job.ledger:
        return job.ledger
    if job.output is None:
        path = beside(job.file, target, SUFFIX)
    else:
        plain, tagged = (companion(job.output, target, shared, SUFFIX) for shared in (False, True))
        memo = Memo() if is_same_file(plain, job.output) else Memo.read(plain)
        shared = len(job.targets) > 1 or tagged.exists() or bool(memo.target)
        path = tagged if shared and not memo.is_for(target) else plain
    if any(is_same_file(path, table) for table in (job.file, job.output or job.file)):
        return path.with_name(f"{stem(path)}.ledger{SUFFIX}")
    return path


def ledger_to_continue(job: Job, target: str) -> Path:
    """For translating: also a ledger under another name, if it has made the input or the output."""
    path = new_ledger(job, target)
    if path.exists() or job.ledger:
        return path
    for found, memo in _ledgers([job.file.parent, path.parent]):
        if memo.is_for(target) and memo.output:
            usual = stem(memo.output) == stem(beside(job.file, "+".join(job.targets), SUFFIX))
            if _made(memo, job.file) or (_made(memo, job.output) if job.output else usual):
                return found
    return path


def existing_ledger(job: Job, target: str) -> Path:
    """For the commands that follow: also one that lies elsewhere because of ``-o``."""
    path = ledger_to_continue(job, target)
    if path.exists() or job.ledger:
        return path
    found = [ledger for ledger, memo in ledgers_of(job.file) if memo.is_for(target)]
    if len(found) > 1:
        raise UsageError(
            f"{' and '.join(map(str, found))} are ledgers of {job.file}: choose one with --ledger"
        )
    return found[0] if found else path


def ledgers_of(file: Path) -> list[tuple[Path, Memo]]:
    """The ledgers that name this file, in its folder, the working folder and their subfolders."""
    folders = _distinct([file.parent, Path()])
    folders += [found.parent for folder in folders for found in sorted(folder.glob(f"*/*{SUFFIX}"))]
    return [
        (path, memo)
        for path, memo in _ledgers(folders)
        if (memo.input and is_same_file(memo.input, file)) or _made(memo, file)
    ]


def tables_in(folders: Sequence[Path]) -> list[Path]:
    return [path for folder in _distinct(folders) for path in sorted(folder.glob(f"*{SUFFIX}"))]


def check_writable(path: Path) -> None:
    """Before the work, not after it."""
    if path.is_dir():
        raise OutputError(path, "is a folder: name a file")
    if not path.parent.is_dir():
        raise OutputError(path, f"cannot be written: the folder {path.parent} does not exist")
    if not os.access(path.parent, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise OutputError(path, "cannot be written: permission denied")


def follow_up(command: str, job: Job, target: str, ledger: Path, *more: Path | str) -> str:
    """Another command on the same files."""
    named = () if ledger == beside(job.file, target, SUFFIX) else ("--ledger", ledger)
    in_place = ("--in-place",) if job.in_place and command in ("translate", "apply") else ()
    output = ("-o", job.output) if job.output and command == "translate" else ()
    return command_line(command, job.file, "--to", target, *named, *in_place, *output, *more)


def _made(memo: Memo, file: Path) -> bool:
    return memo.output is not None and is_same_file(memo.output, file)


def _ledgers(folders: Sequence[Path]) -> Iterator[tuple[Path, Memo]]:
    for path in tables_in(folders):
        try:
            yield path, Memo.read(path)
        except InputError:  # not this job's to judge
            continue


def _distinct(folders: Iterable[Path]) -> list[Path]:
    distinct: dict[Path, Path] = {}
    for folder in folders:
        distinct.setdefault(folder.resolve(), folder)
    return list(distinct.values())
