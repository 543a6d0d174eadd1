"""What to ask the translator, and what its answers do to rows."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from sys import intern

from ontoloc.concepts import Pair, Role
from ontoloc.ledger import Key, Row, State
from ontoloc.proposals import Context, Flag, Proposal, Request
from ontoloc.workflow.sources import Sources


def requests(rows: Mapping[Key, Row], sources: Sources) -> dict[Request, list[Key]]:
    asked: dict[Request, list[Key]] = {}
    for key, label in sources.wanted.items():
        if (row := rows.get(key)) and row.pending and not row.retired:
            request = Request(key.subject, key.source, label.role)
            if row.rejected:  # an empty set of its own would be the largest part of a request
                request = request._replace(rejected=frozenset(row.rejected))
            asked.setdefault(request, []).append(key)
    return asked


def asked_again(rows: Mapping[Key, Row], sources: Sources, rejected: bool) -> dict[Key, Row]:
    """The rows that get a new proposal when the model or the term files have changed."""
    states = (State.PROPOSED, State.UNTRANSLATED, *([State.REJECTED] if rejected else []))
    return {
        key: replace(row, pending=True)
        for key, row in rows.items()
        if row.state in states and key in sources.wanted and not (row.adopted or row.retired or row.pending)
    }


def context(rows: Mapping[Key, Row], sources: Sources, trusted: list[Pair]) -> Context:
    concepts = sources.vocabulary.concepts
    taken = {iri: name for iri, concept in concepts.items() if (name := concept.name(sources.target))}
    for key, row in rows.items():
        stays = not row.retired and (_keeps_wording(row) or not row.pending)
        if row.text and stays and sources.role(row) is Role.PREFERRED:
            taken[key.subject] = row.text
    return Context(sources.vocabulary, trusted, taken)


def proposed(row: Row, proposal: Proposal, model: str, derived: bool) -> Row:
    if not row.pending:  # decided while the model was at work
        return row
    if _keeps_wording(row):
        offered = dict.fromkeys(text for text in (proposal.text, *proposal.alternatives) if text)
        return replace(row, pending=False, alternatives=tuple(text for text in offered if text != row.text))
    text = "" if proposal.text in row.rejected else proposal.text
    if not text and row.state is State.REJECTED:
        return replace(row, pending=False)
    offers = row.alternatives[:1] if Flag.INHERITED in row.flags else ()
    flags = (*proposal.flags, *([Flag.DERIVED] if derived else []), *([Flag.INHERITED] if offers else []))
    same = text == row.text and bool(row.date)
    return replace(
        row,
        text=text,
        state=State.PROPOSED if text else State.UNTRANSLATED,
        previous=row.previous if same or not row.text else row.text,
        translator=model,
        date=row.date if same else intern(date.today().isoformat()),
        confidence=round(proposal.confidence, 2) if text else None,
        reason=proposal.reason,
        alternatives=tuple(
            other for other in dict.fromkeys((*offers, *proposal.alternatives)) if other != text
        ),
        flags=tuple(dict.fromkeys(flags)),
        model_score=_rounded(proposal.model_score),
        fusion_score=_rounded(proposal.fusion_score),
        without_fusion=proposal.without_fusion,
        edited=False,
        reviewer="",
        proposal="",
        proposed_by="",
        pending=False,
    )


def _keeps_wording(row: Row) -> bool:
    return row.adopted or row.state is State.REOPENED


def _rounded(score: float | None) -> float | None:
    """As the ledger stores it, so that a report is the same whether its rows are new or were read back."""
    return None if score is None else round(score, 3)
