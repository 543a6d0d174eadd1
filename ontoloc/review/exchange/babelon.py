"""The decisions in a Babelon table: a reviewer's copy of the ledger, or another tool's table."""

from pathlib import Path

from ontoloc.ledger import Action, Decision, Row, State, read_ledger

_ACTIONS = {
    State.APPROVED: Action.APPROVE,
    State.REJECTED: Action.REJECT,
    State.NO_EQUIVALENT: Action.NO_EQUIVALENT,
}


def read(path: Path) -> list[Decision]:
    rows = read_ledger(path).rows.values()
    return [_decision(row) for row in rows if not row.retired and (row.decided or row.comment)]


def _decision(row: Row) -> Decision:
    action = _ACTIONS.get(row.state, Action.COMMENT)
    if action is Action.APPROVE and row.target_only and row.text == row.key.source:
        action = Action.ADD_SYNONYM
    # The wording that an edit or a rejection replaced is the one that the reviewer saw.
    seen = row.text if row.text and not row.edited else row.previous or None
    return Decision(row.key, action, row.text, seen, row.comment or None, row.unread, row.reviewer)
