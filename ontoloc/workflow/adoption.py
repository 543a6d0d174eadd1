"""Rows whose wording has become part of the input, as when an output is the base of the next release."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from ontoloc.concepts import Label, Role
from ontoloc.ledger import Key, Row, State
from ontoloc.ledger.deciding import approved, unwritten
from ontoloc.ledger.rows import checksum
from ontoloc.workflow.sources import Sources


def by_subject(rows: Iterable[Row]) -> dict[str, list[Row]]:
    grouped: dict[str, list[Row]] = {}
    for row in rows:
        grouped.setdefault(row.key.subject, []).append(row)
    return grouped


def held_label(row: Row, labels: Iterable[Label]) -> Label | None:
    """The label of the input that an adopted row stands for."""
    held = [label for label in labels if row.adopted and checksum(label.text) == row.published]
    return min(held, key=lambda label: label.property != row.key.property, default=None)


def peoples_labels(labels: Sequence[Label], rows: Iterable[Row]) -> list[Label]:
    """Those of a concept's translations that did not come from the machine."""
    machine = {row.published for row in rows if row.adopted and (row.proposal or not row.edited)}
    return [label for label in labels if checksum(label.text) not in machine]


def adopt(rows: Mapping[Key, Row], sources: Sources, was_output: bool) -> tuple[dict[Key, Row], list[str]]:
    """The rows that change because the input holds their wording or has stopped holding it, and warnings."""
    found: dict[Key, Row] = {}
    spare: dict[str, list[Label]] = {}
    grouped = by_subject(rows.values())
    for subject, group in grouped.items():
        concept = sources.vocabulary.concepts.get(subject)
        if concept and (labels := sources.translations(concept)):
            for wordings in (_present_wordings, _former_wordings):
                held = [_held(row, wordings, labels) for row in group if row.key not in found]
                found.update((row.key, row) for row in held if row)
                claimed = {row.published for row in held if row}
                labels = [label for label in labels if checksum(label.text) not in claimed]
            spare[subject] = labels
    changed = dict(found)
    lost = [row for row in rows.values() if row.published and row.key not in found]
    changed.update((row.key, replace(row, adopted=False, published="")) for row in lost if row.adopted)
    lost = [row for row in lost if row.key.subject in sources.vocabulary.concepts]
    taken_out, contested = _taken_out([rows[key] for key in found], lost, spare, was_output)
    for subject, missing in by_subject(taken_out).items():
        changed.update((row.key, row) for row in _edited_in_input(missing, spare.get(subject, [])))
    deleted = sum(bool(row.text) and not changed[row.key].text for row in taken_out)
    warnings = {
        "labels that were deleted from it, and now count as rejected": deleted,
        "reviewed labels that did not come in with the others, and stand until you reject them": contested,
    }
    return changed, [f"{warning}: {count:,}" for warning, count in warnings.items() if count]


def _present_wordings(row: Row) -> list[str]:
    return [checksum(row.text), row.published]


def _former_wordings(row: Row) -> list[str]:
    """The input may have been made from an older output."""
    return [checksum(text) for text in (row.previous, row.proposal, *row.rejected)]


def _held(row: Row, wordings: Callable[[Row], list[str]], labels: Sequence[Label]) -> Row | None:
    there = {
        checksum(label.text)
        for label in labels
        if label.property == row.key.property or (row.target_only and label.role is Role.SYNONYM)
    }
    published = next((wording for wording in wordings(row) if wording and wording in there), None)
    if published is None:
        return None
    if row.adopted and row.published == published:
        return row
    return replace(row, adopted=True, published=published, pending=False)


def _taken_out(
    found: Sequence[Row], lost: Sequence[Row], spare: Mapping[str, list[Label]], was_output: bool
) -> tuple[list[Row], int]:
    """The rows that a person changed or deleted in the input, as opposed to an input that never had them.

    Also how many rows may have been deleted, but may as well have been decided after the input was made.
    There is no such doubt where the input ``was_output``: the very file that the labels were last written to.
    """
    gone = [row for row in lost if row.adopted]
    taken_out = gone if sum(row.adopted for row in found) >= len(gone) else []
    arrived = [row for row in found if row.published and not row.adopted]
    absent = [row for row in lost if not row.adopted]
    if len(arrived) <= sum(not spare.get(row.key.subject) for row in absent):
        return taken_out, 0
    # With only reviewed labels arriving, the input was made from a selection, such as --approved-only.
    whole = any(row.state is State.PROPOSED for row in arrived)
    contested = 0
    for row in absent:
        reworded = any(label.property == row.key.property for label in spare.get(row.key.subject, ()))
        if was_output or reworded or (whole and row.state is State.PROPOSED):
            taken_out.append(row)
        elif row.text and row.state is not State.PROPOSED:
            contested += 1
    return taken_out, contested


def _edited_in_input(missing: Sequence[Row], spare: Sequence[Label]) -> Iterable[Row]:
    for row in missing:
        rivals = [other for other in missing if other.key.property == row.key.property]
        successors = [label for label in spare if label.property == row.key.property]
        corrected = checksum(row.text) != row.published  # the ledger has a decision that is still to go in
        if len(rivals) == len(successors) == 1:
            text = successors[0].text
            yield replace(row if corrected else approved(row, text), adopted=True, published=checksum(text))
        else:
            yield replace(row if corrected else unwritten(row, State.REJECTED), adopted=False, published="")
