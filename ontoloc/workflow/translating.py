"""``translate``: propose what is missing, and write everything out."""

import hashlib
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ontoloc.errors import OntolocError
from ontoloc.ledger import Key, Row, editing
from ontoloc.ledger.storing import load
from ontoloc.progress import SILENT, Observer
from ontoloc.proposals import Proposal
from ontoloc.translation import Engine, EngineSettings
from ontoloc.workflow import proposing
from ontoloc.workflow.job import Job
from ontoloc.workflow.memo import Memo
from ontoloc.workflow.neighbours import check_neighbours
from ontoloc.workflow.places import ledger_to_continue, new_ledger
from ontoloc.workflow.project import Language, Project, file_digest
from ontoloc.workflow.publishing import Destination, check, destination, preview, publish
from ontoloc.workflow.results import WITHOUT_MODEL, Result

Engines = Callable[[str, str], Engine]  # for a source and a target language

SAVE_SECONDS = 60.0
_SAVING_SHARE = 0.1  # of the time, at most: a large ledger is saved less often


def translate(
    job: Job,
    engines: Engines,
    observer: Observer = SILENT,
    *,
    dry_run: bool = False,
    redo: bool = False,
    fresh: bool = False,
) -> Result:
    """No lock is held while the model works, so a review can go on meanwhile."""
    locate = new_ledger if fresh else ledger_to_continue
    project = Project(job, {target: locate(job, target) for target in job.targets}, observer)
    output = destination(project, job.output)
    for language in project.languages:
        if not (fresh or language.ledger.exists()):
            check_neighbours(project, language)
    check(project, output)
    if not any(language.sources.wanted or language.sources.is_table for language in project.languages):
        observer.warn(f"{job.file} has no labels in {project.source}: name their language with --from.")
    runs = {
        language.target: _Run(project, language, output, engines(project.source, language.target), redo)
        for language in project.languages
    }

    def update(language: Language, rows: dict[Key, Row], memo: Memo) -> tuple[dict[Key, Row], Memo]:
        return runs[language.target].update(rows, memo)

    if dry_run:
        return preview(project, output, update)
    try:
        for run in runs.values():
            run.propose()
        return publish(project, output, update, {target: run.before for target, run in runs.items()})
    except BaseException:
        for run in runs.values():
            with suppress(OntolocError):
                run.save()
        raise


class _Run:
    """The proposals for one language. Each save puts them into the ledger as it is by then."""

    def __init__(
        self, project: Project, language: Language, output: Destination, engine: Engine, redo: bool
    ) -> None:
        self._project, self._language, self._output, self._engine = project, language, output, engine
        ledger = load(language.ledger)
        self.before = ledger.rows
        self._rows = project.rows(language, ledger, output.path).rows
        self._means = frozenset(means(engine.settings))
        improved = bool(language.memo.engine) and not self._means <= language.memo.engine
        self._again = proposing.asked_again(self._rows, language.sources, redo) if redo or improved else {}
        self._answers: dict[Key, Proposal] = {}
        self._asked = False

    def propose(self) -> None:
        sources, rows = self._language.sources, self._rows | self._again
        self._rows = {}  # a second copy of a million rows would stay in memory until the end
        asked = proposing.requests(rows, sources)
        if not asked:
            return
        self._asked = True
        context = proposing.context(rows, sources, self._project.original.trusted(rows, sources))
        due = time.monotonic() + SAVE_SECONDS
        waiting = len(asked)
        for request, proposal in self._engine.propose(list(asked), context):
            self._answers.update(dict.fromkeys(asked[request], proposal))
            waiting -= 1
            if waiting and (began := time.monotonic()) > due:
                self.save()
                due = time.monotonic() + (time.monotonic() - began) / _SAVING_SHARE

    def save(self) -> None:
        if self._answers:
            project, language = self._project, self._language
            with editing(language.ledger) as ledger:
                rows = project.rows(language, ledger, self._output.path).rows
                project.store(
                    language, ledger, *self.update(rows, Memo.parse(ledger.settings, language.ledger))
                )
            self._answers, self._again = {}, {}

    def update(self, rows: dict[Key, Row], memo: Memo) -> tuple[dict[Key, Row], Memo]:
        wanted = self._language.sources.wanted
        for key, marked in self._again.items():
            if (row := rows.get(key)) and (row.text, row.state) == (marked.text, marked.state):
                rows[key] = replace(row, pending=True)
        model = (self._engine.model_name if self._answers else "") or WITHOUT_MODEL
        for key, proposal in self._answers.items():
            if key in rows:
                rows[key] = proposing.proposed(rows[key], proposal, model, wanted[key].derived)
        if self._project.selection.root and memo.engine:
            return rows, memo  # the other branches have yet to get what is new
        return rows, replace(memo, engine=self._means if self._asked else memo.engine | self._means)


def means(settings: EngineSettings) -> Iterator[str]:
    """A word for each thing that goes into proposals. With a new one, unreviewed rows are proposed anew."""
    yield "model"
    if not settings.fast:
        yield "beam"
    if settings.fusion and not settings.fast:
        yield "fusion"
    for kind, paths in (("g", settings.glossaries), ("m", settings.memories), ("l", settings.lexicons)):
        yield from (kind + _content(path) for path in paths)
    if settings.model:
        folder = Path(settings.model)
        yield "n" + (_content(folder) if folder.is_dir() else hashlib.sha256(bytes(folder)).hexdigest()[:12])


def _content(path: Path) -> str:
    """A folder is known by the descriptions in it, such as a model's card."""
    if not path.is_dir():
        return file_digest(path)
    return hashlib.sha256("".join(map(file_digest, sorted(path.glob("*.json")))).encode()).hexdigest()[:12]
