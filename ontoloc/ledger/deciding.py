"""What people's decisions do to rows, and which of them cannot be taken in."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from ontoloc.ledger.identifiers import OBO, expand
from ontoloc.ledger.rows import Action, Conflict, Decision, Key, Row, State
from ontoloc.proposals import Flag

_SYNONYM_PROPERTIES = {
    expand(name): expand(synonym)
    for name, synonym in {
        "skos:prefLabel": "skos:altLabel",
        "skos:altLabel": "skos:altLabel",
        "skosxl:prefLabel": "skosxl:altLabel",
        "skosxl:altLabel": "skosxl:altLabel",
    }.items()
}


@dataclass(frozen=True)
class Outcome:
    rows: dict[Key, Row] = field(default_factory=dict)  # those that the decisions reached, as they are now
    conflicts: list[Conflict] = field(default_factory=list)  # not taken in
    overruled: list[Conflict] = field(default_factory=list)  # taken in, in place of an earlier decision


def decide(rows: Mapping[Key, Row], decisions: Iterable[Decision]) -> Outcome:
    """Work out the effect of decisions, without changing ``rows``. Taking one in twice changes nothing."""
    outcome = Outcome()
    by_key = defaultdict(list)
    for decision in decisions:
        key = (
            synonym_key(decision.key, decision.text)
            if decision.action is Action.ADD_SYNONYM
            else decision.key
        )
        by_key[key].append(decision)
    for key, group in by_key.items():
        row = rows.get(key) or _new_synonym(rows, key, group[0])
        if row is None or row.retired:
            message = "the source has changed or is gone since this was decided."
            outcome.conflicts.extend(Conflict(decision, message) for decision in group)
            continue
        for decision in _agreed(group, outcome):
            row = _decide_one(row, decision, outcome)
        outcome.rows[key] = row
    return outcome


def synonym_key(beside: Key, text: str) -> Key:
    """The key of a synonym that has no source text, in the form of the label that it stands beside."""
    default = expand("oboInOwl:hasExactSynonym" if beside.subject.startswith(OBO) else "skos:altLabel")
    return beside._replace(property=_SYNONYM_PROPERTIES.get(beside.property, default), source=text.strip())


def approved(row: Row, text: str, reviewer: str = "", unread: bool = False) -> Row:
    if text != row.text:
        machine = text == row.proposal
        row = _reworded(row, text)
        row = replace(row, edited=not machine, translator=row.proposed_by if machine else reviewer)
    elif row.state is State.APPROVED and (unread or not row.unread):
        return row
    return _decided(row, State.APPROVED, reviewer, unread)


def unwritten(row: Row, state: State, reviewer: str = "") -> Row:
    """Rejected, or in need of no equivalent."""
    if row.state is state:
        return row
    if state is State.REJECTED:
        row = _rejecting(row, row.text)
    return _decided(_reworded(row, ""), state, reviewer)


def commented(row: Row, remark: str) -> Row:
    """With the remark after those that it has, unless it is among them."""
    if remark in row.comment:
        return row
    return replace(row, comment=f"{row.comment} | {remark}" if row.comment else remark)


def _reworded(row: Row, text: str) -> Row:
    if row.text and not row.edited:
        row = replace(row, proposal=row.text, proposed_by=row.translator)
    rejected = tuple(wording for wording in dict.fromkeys(row.rejected) if wording != text)
    return replace(row, text=text, previous=row.text or row.previous, rejected=rejected)


def _decided(row: Row, state: State, reviewer: str, unread: bool = False) -> Row:
    today = date.today().isoformat()
    return replace(row, state=state, unread=unread, reviewer=reviewer, date=today, pending=False)


def _reopened(row: Row, text: str) -> Row:
    if not text:
        state = State.REJECTED if row.target_only else State.UNTRANSLATED
        return replace(row, text="", state=state, unread=False, reviewer="")
    undone = text != row.text and text == row.previous
    row = replace(approved(row, text), unread=False, reviewer="")
    if undone:
        row = replace(row, previous="")
    if not row.edited:
        row = replace(row, proposal="", proposed_by="")
    carried = Flag.SOURCE_CHANGED in row.flags or Flag.INHERITED in row.flags
    return replace(row, state=State.REOPENED if row.edited or carried else State.PROPOSED)


def _new_synonym(rows: Mapping[Key, Row], key: Key, decision: Decision) -> Row | None:
    if decision.action is not Action.ADD_SYNONYM or not key.source:
        return None
    beside = rows.get(decision.key) or next(
        (row for row in rows.values() if row.key.subject == key.subject), None
    )
    return beside and Row(
        key, beside.source_language, state=State.UNTRANSLATED, target_only=True, edited=True
    )


def _agreed(group: Sequence[Decision], outcome: Outcome) -> list[Decision]:
    """Where files disagree about a row, only their comments are taken in."""
    verdicts = {decision.origin: decision for decision in group if decision.action is not Action.COMMENT}
    read = [decision for decision in verdicts.values() if not decision.unread] or list(verdicts.values())
    if len({_describe(decision) for decision in read}) > 1:
        sides = ", ".join(f"{decision.origin} {_describe(decision)}" for decision in read)
        outcome.conflicts.append(Conflict(replace(read[0], origin=""), f"the reviewers disagree: {sides}."))
        group = [replace(decision, action=Action.COMMENT) for decision in group]
    comments = {decision.origin: decision.comment for decision in group if decision.comment}
    if len(comments) > 1:
        joined = " | ".join(dict.fromkeys(comments.values()))
        group = [replace(decision, comment=joined) for decision in group]
    return sorted(group, key=lambda decision: decision.unread) if len(verdicts) > 1 else list(group)


def _describe(decision: Decision) -> str:
    return {
        Action.REJECT: "rejects it",
        Action.NO_EQUIVALENT: "needs no equivalent",
        Action.REOPEN: "reopens it",
    }.get(decision.action, f"approves '{decision.text.strip()}'")


def _decide_one(row: Row, decision: Decision, outcome: Outcome) -> Row:
    changed = _acted_on(row, decision)
    if (changed.text, changed.state) != (row.text, row.state) and (row.decided or (row.edited and row.text)):
        held = f"'{row.text}'" if row.text else row.state.value
        if _unaware(row, decision):
            message = f"{_describe(decision)}, but the ledger has since been decided otherwise: {held}."
            outcome.conflicts.append(Conflict(decision, message))
            changed = row
        elif decision.origin and decision.seen_state is None and row.decided:
            outcome.overruled.append(Conflict(decision, f"{_describe(decision)}, in place of {held}."))
    if decision.comment is None or decision.comment == row.comment:
        return changed
    unseen = decision.origin and row.comment not in ("", decision.seen_comment)
    if unseen and row.comment not in decision.comment:
        return commented(changed, decision.comment)
    return replace(changed, comment=decision.comment)


def _unaware(row: Row, decision: Decision) -> bool:
    """Whether the row was decided after the reviewer saw it."""
    if decision.seen is None:
        amends_synonym = row.target_only and decision.action is not Action.ADD_SYNONYM
        return bool(decision.origin) and row.decided and not (row.unread or amends_synonym)
    moved_on = decision.seen_state not in (None, row.state) and row.decided and not row.unread
    return decision.seen != row.text or moved_on


def _acted_on(row: Row, decision: Decision) -> Row:
    text = decision.text if decision.text == row.text else decision.text.strip()
    match decision.action:
        case Action.APPROVE | Action.ADD_SYNONYM if text or row.text:
            return approved(row, text or row.text, decision.reviewer, decision.unread)
        case Action.REJECT if decision.seen and decision.seen != row.text and row.state is State.PROPOSED:
            return _rejecting(row, text or decision.seen)
        case Action.REJECT:  # the reviewer may have chosen another wording, and then rejected that
            return _rejecting(unwritten(row, State.REJECTED, decision.reviewer), text)
        case Action.NO_EQUIVALENT:
            return unwritten(row, State.NO_EQUIVALENT, decision.reviewer)
        case Action.REOPEN:
            return _reopened(row, text)
    return row


def _rejecting(row: Row, text: str) -> Row:
    return replace(row, rejected=(*row.rejected, text)) if text and text not in row.rejected else row
