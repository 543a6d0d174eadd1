"""Not starting afresh beside a ledger that already covers the same concepts."""

from ontoloc.errors import InputError, OutputError
from ontoloc.ledger.storing import load
from ontoloc.workflow.job import is_same_file
from ontoloc.workflow.memo import Memo
from ontoloc.workflow.places import ledgers_of, tables_in
from ontoloc.workflow.project import Language, Project


def check_neighbours(project: Project, language: Language) -> None:
    job, concepts = project.job, project.original.vocabulary.concepts
    beside = tables_in([language.ledger.parent, job.file.parent])
    for path in dict.fromkeys([*beside, *(ledger for ledger, _ in ledgers_of(job.file))]):
        try:
            memo = Memo.read(path)
            if (memo.target and not memo.is_for(language.target)) or (
                language.sources.is_table and not memo.target
            ):
                continue
            rows = load(path).rows_in(language.target).values()
        except InputError:
            continue
        subjects = {row.key.subject for row in rows}
        shared = len(subjects & concepts.keys())
        if not shared or shared < min(len(subjects), len(concepts)) / 2:
            continue
        # A second output of the same input, or one in another folder, is meant. It may miss decisions.
        meant = not is_same_file(path.parent, language.ledger.parent) or (
            memo.input is not None and is_same_file(memo.input, job.file)
        )
        if not meant or any(row.touched for row in rows):
            raise OutputError(
                language.ledger,
                f"is not started, because {path} already covers {shared:,} of these concepts. "
                f"Go on with that ledger by giving --ledger {path}, or start a new one with --fresh",
            )
