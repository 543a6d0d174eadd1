"""Bringing the rows into line with the vocabulary as it is now. No decision is lost on the way."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher

from ontoloc.concepts import Label, Role
from ontoloc.ledger import Key, Row, State
from ontoloc.proposals import Flag
from ontoloc.workflow.adoption import adopt, by_subject, peoples_labels
from ontoloc.workflow.sources import Sources

WAITING = "not translated yet"
_SIMILAR = 0.6  # of a synonym to a former one, where several have changed at once


@dataclass(frozen=True)
class Reconciled:
    rows: dict[Key, Row] = field(default_factory=dict)
    removed: list[Row] = field(default_factory=list)  # dropped or retired just now
    warnings: Sequence[str] = ()  # about the input


def reconcile(rows: Mapping[Key, Row], sources: Sources, was_output: bool = False) -> Reconciled:
    """Every source that lacks a translation gets a row; those that need a proposal are ``pending``."""
    adopted, warnings = adopt(rows, sources, was_output)
    grouped = by_subject({**rows, **adopted}.values())
    wanted: dict[str, list[Key]] = {}
    for key in sources.wanted:
        wanted.setdefault(key.subject, []).append(key)
    replaced = _rows_of_replaced(grouped, sources)
    result = Reconciled(warnings=warnings)
    for subject in {**wanted, **grouped}:
        concept = _Concept(subject, grouped.get(subject, []), sources)
        concept.reconcile(wanted.get(subject, []), replaced.get(subject, []), result)
    return result


def _rows_of_replaced(grouped: Mapping[str, list[Row]], sources: Sources) -> dict[str, list[Row]]:
    """Approved rows by the concept that has taken the place of theirs."""
    replaced: dict[str, list[Row]] = {}
    for concept in sources.vocabulary.concepts.values():
        for successor in concept.replaced_by:
            decided = (row for row in grouped.get(concept.iri, ()) if row.state is State.APPROVED)
            replaced.setdefault(successor, []).extend(row for row in decided if not row.target_only)
    return replaced


class _Concept:
    """The rows of one concept."""

    def __init__(self, subject: str, rows: Sequence[Row], sources: Sources) -> None:
        self._rows = rows
        self._sources = sources
        self._concept = sources.vocabulary.concepts.get(subject)
        self._peoples = peoples_labels(sources.translations(self._concept), rows) if self._concept else []

    def reconcile(self, wanted: Sequence[Key], inherited: Sequence[Row], result: Reconciled) -> None:
        orphans: list[Row] = []
        for row in self._rows:
            if not self._has_source(row):
                orphans.append(row)
            elif self._is_superseded(row):
                _retire(row, result)
            else:
                result.rows[row.key] = self._offered(
                    replace(row, retired=False) if row.retired else row, inherited
                )
        known = {row.key for row in self._rows}
        new = [key for key in wanted if key not in known]
        moved = self._predecessors(new, orphans) if orphans else {}
        for key in new:
            label, old = self._sources.wanted[key], moved.get(key)
            if old and old.text and (old.adopted or old.state is not State.PROPOSED):
                orphans.remove(old)
                row = _carried(old, key)
                result.rows[key] = replace(row, retired=self._is_superseded(row))
            elif not self._is_taken(label):
                result.rows[key] = self._new_row(key, label, old, inherited)
        for row in orphans:
            _retire(row, result, continued=any(moved[key] is row and key in result.rows for key in moved))

    def _has_source(self, row: Row) -> bool:
        return self._concept is not None if row.target_only else self._sources.label(row.key) is not None

    def _is_taken(self, label: Label) -> bool:
        """A person's label leaves no room for machine labels, and their note none for one of its kind."""
        if label.role is Role.NOTE:
            return any(other.property == label.property for other in self._peoples)
        return any(other.role is not Role.NOTE for other in self._peoples)

    def _is_superseded(self, row: Row) -> bool:
        label = self._sources.label(row.key) if self._peoples and not row.adopted else None
        if label is None or row.target_only or not self._is_taken(label):
            return False
        if row.state in (State.PROPOSED, State.UNTRANSLATED) or not row.text:
            return True
        return label.role is not Role.SYNONYM and any(other.role is label.role for other in self._peoples)

    def _predecessors(self, new: Sequence[Key], orphans: Sequence[Row]) -> dict[Key, Row]:
        """Which former row each new source continues, the likeliest pairs first."""
        came = Counter(key.property for key in new)
        went = Counter(row.key.property for row in orphans if not row.retired)
        pairs = [
            (self._likeness(key, row, came[key.property] == went[key.property] == 1), key, row)
            for key in new
            for row in orphans
        ]
        moved: dict[Key, Row] = {}
        for likeness, key, row in sorted(pairs, key=lambda pair: -pair[0]):
            if likeness and key not in moved and row not in moved.values():
                moved[key] = row
        return moved

    def _likeness(self, key: Key, row: Row, only_pair: bool) -> float:
        if key.source == row.key.source and not row.adopted:  # a label of the input cannot move
            return 3  # a synonym has become the preferred label, or the reverse
        if key.property != row.key.property:
            return 0
        ratio = SequenceMatcher(None, key.source.casefold(), row.key.source.casefold()).ratio()
        if self._sources.wanted[key].role is Role.SYNONYM and (row.retired or not only_pair):
            return ratio if ratio >= _SIMILAR else 0
        return ratio + (0.1 if row.retired else 1.1)

    def _new_row(self, key: Key, label: Label, old: Row | None, inherited: Sequence[Row]) -> Row:
        offers = self._offers(key, inherited)
        if len({row.text for row in offers}) == 1:
            copy = replace(offers[0], published="", adopted=False)
            return replace(_carried(copy, key), flags=(Flag.INHERITED,))
        row = Row(key, self._sources.source, state=State.UNTRANSLATED, reason=WAITING, pending=True)
        if old:
            changed = old.key.source if old.key.source != key.source else ""
            row = replace(
                row, previous=old.text, previous_source=changed, rejected=old.rejected, comment=old.comment
            )
        return self._offered(row, inherited)

    def _offers(self, key: Key, inherited: Sequence[Row]) -> list[Row]:
        same = [row for row in inherited if row.key.source == key.source]
        label = self._sources.label(key)
        if same or label is None or label.role is not Role.PREFERRED:
            return same
        return [row for row in inherited if row.key.property == key.property]

    def _offered(self, row: Row, inherited: Sequence[Row]) -> Row:
        """An undecided row gets the wording of a concept that was merged into its own, as an alternative."""
        if not inherited or row.decided or Flag.INHERITED in row.flags:
            return row
        offers = [offer.text for offer in self._offers(row.key, inherited) if offer.text != row.text]
        if not offers:
            return row
        alternatives = tuple(dict.fromkeys((*offers, *row.alternatives)))
        return replace(row, alternatives=alternatives, flags=(*row.flags, Flag.INHERITED))


def _carried(old: Row, key: Key) -> Row:
    """The wording stays, to be looked at again beside a new proposal."""
    inherited = key.source == old.key.source
    return replace(
        old,
        key=key,
        state=State.PROPOSED if old.state is State.PROPOSED else State.REOPENED,
        unread=False,
        retired=False,
        pending=True,
        previous_source="" if inherited else old.key.source,
        flags=(Flag.INHERITED if inherited else Flag.SOURCE_CHANGED,),
        confidence=None,
        alternatives=(),
    )


def _retire(row: Row, result: Reconciled, continued: bool = False) -> None:
    """An adopted row is kept too: without it, its wording would pass for a person's."""
    retired = row if row.retired else replace(row, retired=True, pending=False)
    if row.touched or row.adopted:
        result.rows[row.key] = retired
    if row.text and not (row.retired or continued):
        result.removed.append(retired)
