"""What the served page may ask for, and the answers."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import Any

from ontoloc.concepts import Vocabulary
from ontoloc.errors import OntolocError
from ontoloc.ledger import Decision
from ontoloc.review.exchange import parse_decision
from ontoloc.review.overview import Overview
from ontoloc.review.records import Records, to_json
from ontoloc.review.report import render
from ontoloc.review.session import Refusal, Session
from ontoloc.terminology import Entry, append_term


class MalformedRequestError(Exception):
    """Not something that the page would send."""


class Desk:
    """Answers one request at a time, from any thread.

    After an ``OntolocError`` the page tries again. What can never succeed is a refusal in the answer.
    """

    def __init__(
        self, ledger: Path, vocabulary: Vocabulary, overview: Overview, glossary: Path, reviewer: str
    ) -> None:
        self._session = Session(ledger)
        self._records = Records(vocabulary, overview)
        self._overview = overview
        self._glossary = glossary
        self._reviewer = reviewer
        self.lock = Lock()

    def page(self) -> bytes:
        with self.lock:
            self._session.refresh()
            server = {"revision": self._session.revision, "glossary": self._glossary.name}
            return b"".join(render(self._session.rows.values(), self._records, server))

    def answer(self, body: bytes) -> bytes:
        """Take the request's step, if it has one, and tell what has changed since its revision."""
        try:
            request = json.loads(body)
        except (ValueError, RecursionError) as error:
            raise MalformedRequestError from error
        if not isinstance(request, dict) or not isinstance(request.get("since"), int):
            raise MalformedRequestError
        session = self._session
        with self.lock:
            session.refresh()
            refusals = self._take(request)
            keys = session.changed_since(request["since"])
            return to_json(
                {
                    "revision": session.revision,
                    "rows": self._records.rows([session.rows[key] for key in keys if key in session.rows]),
                    "gone": [key for key in keys if key not in session.rows],
                    "refused": [refusal._asdict() for refusal in refusals],
                }
            )

    def _take(self, request: dict[str, Any]) -> Sequence[Refusal]:
        match request:
            case {"id": str(name), "decisions": list(objects), "seenComment": str(seen_comment)}:
                try:
                    decisions = list(map(self._decision, objects))
                except ValueError as error:
                    return [Refusal(None, f"{error}.")]
                return self._session.decide(name, decisions, seen_comment)
            case {"id": str(name), "undo": str(undone)}:
                return self._session.undo(name, undone)
            case {"term": [str(term), str(translation)]} if term.strip() and translation.strip():
                return self._add_term(Entry(term, translation))
        if request.keys() != {"since"}:
            raise MalformedRequestError
        return ()

    def _decision(self, value: object) -> Decision:
        return replace(parse_decision(value), reviewer=self._reviewer)

    def _add_term(self, entry: Entry) -> Sequence[Refusal]:
        try:
            append_term(self._glossary, self._overview.source, self._overview.target, entry)
        except OntolocError as error:
            return [Refusal(None, f"{error}.")]
        return ()
