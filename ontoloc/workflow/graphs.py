"""Translating a vocabulary that is in memory."""

from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from ontoloc.ledger import Ledger, Row, editing
from ontoloc.ledger.storing import load
from ontoloc.ontology import add_to, read_graph
from ontoloc.workflow import proposing
from ontoloc.workflow.job import Selection
from ontoloc.workflow.memo import Memo, check_languages, completed, read_options
from ontoloc.workflow.originals import Ontology
from ontoloc.workflow.publication import publication
from ontoloc.workflow.releases import reconcile
from ontoloc.workflow.results import WITHOUT_MODEL
from ontoloc.workflow.translating import Engines


def translate_graph(
    graph: Any, target: str, engines: Engines, selection: Selection, ledger: Path | None = None
) -> list[Row]:
    """Add the missing labels to an ``rdflib.Graph`` or an owlready2 ontology, and return their rows."""
    memo = Memo.read(ledger) if ledger else Memo()
    selection = completed(selection, memo.selection)
    selection = replace(selection, source=selection.source or "en")
    if ledger:
        check_languages(str(selection.source), target, ledger, memo)
    original = Ontology(read_graph(graph, read_options(selection)))
    sources = original.sources(target)
    engine = engines(sources.source, target)
    rows = reconcile(load(ledger).rows_in(target) if ledger else {}, sources).rows
    asked = proposing.requests(rows, sources)
    context = proposing.context(rows, sources, original.trusted(rows, sources))
    answers = dict(engine.propose(list(asked), context)) if asked else {}
    model = (engine.model_name if answers else "") or WITHOUT_MODEL
    with editing(ledger) if ledger else nullcontext(Ledger()) as stored:
        rows = reconcile(stored.rows_in(target), sources).rows
        for request, proposal in answers.items():
            for key in asked[request]:
                if key in rows:
                    rows[key] = proposing.proposed(rows[key], proposal, model, sources.wanted[key].derived)
        stored.replace_rows(target, rows)
        if ledger and not memo.target:
            stored.settings = Memo(target, selection=selection).settings(ledger)
    published = publication(rows, sources)
    add_to(graph, original.document, [original.addition(row, sources, False) for row in published.labels])
    if published.corrections:
        engine.observer.warn(
            f"labels that the graph already has, and that stay although {ledger} corrects them: "
            f"{len(published.corrections):,}"
        )
    return [rows[key] for key in sorted(rows)]
