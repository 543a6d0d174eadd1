"""Opening what an earlier ``translate`` has left."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from ontoloc.errors import InputError
from ontoloc.files import reading
from ontoloc.ledger import Key, Row
from ontoloc.ledger.storing import load
from ontoloc.progress import Observer
from ontoloc.workflow.job import Job, is_same_file
from ontoloc.workflow.memo import Memo
from ontoloc.workflow.places import existing_ledger, follow_up
from ontoloc.workflow.project import Language, Project


def open_translated(job: Job, observer: Observer, optional: Collection[str] = ()) -> Project:
    """Each language needs a ledger, unless it is ``optional``."""
    with reading(job.file):
        job.file.stat()
    ledgers = {target: existing_ledger(job, target) for target in job.targets}
    for target, path in ledgers.items():
        if not path.exists() and (job.ledger or target not in optional):
            command = follow_up("translate", job, target, path)
            raise InputError(
                path, f"there is no such ledger. Name yours with --ledger, or start one: {command}"
            )
    return Project(job, ledgers, observer)


def open_to_read(job: Job, observer: Observer, optional: Collection[str] = ()) -> Project:
    """For a command that writes no output, and so may see a file that was translated in place as that."""
    memos = [Memo.read(existing_ledger(job, target)) for target in job.targets]
    in_place = any(
        memo.input
        and memo.output
        and is_same_file(memo.input, job.file)
        and is_same_file(memo.output, job.file)
        for memo in memos
    )
    return open_translated(replace(job, in_place=in_place and not job.output), observer, optional)


def current_rows(project: Project, language: Language) -> dict[Key, Row]:
    return without_placeholders(project.rows(language, load(language.ledger)).rows, language)


def without_placeholders(rows: Mapping[Key, Row], language: Language) -> dict[Key, Row]:
    """Only ``translate`` starts rows for new sources: it alone knows which of them are asked for."""
    stored = load(language.ledger).rows
    return {key: row for key, row in rows.items() if key in stored or row.touched or row.text}
