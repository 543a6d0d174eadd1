"""Taking what people changed among the output's labels into the rows."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher

from ontoloc.concepts import Role
from ontoloc.ledger import Key, Row, State
from ontoloc.ledger.deciding import approved, commented, unwritten
from ontoloc.ledger.rows import checksum
from ontoloc.ontology import Written
from ontoloc.workflow.adoption import by_subject
from ontoloc.workflow.sources import Sources


@dataclass
class Edits:
    rows: dict[Key, Row] = field(default_factory=dict)  # those that changed
    count: int = 0  # of edits in the output
    deleted_rows: int = 0
    clashes: list[str] = field(default_factory=list)
    unplaced: list[Written] = field(default_factory=list)  # no row can hold these


@dataclass(frozen=True)
class History:
    """What the digests in the ledger and in the output's marker say about the two."""

    # Otherwise the output was written from another version of the ledger. What it lacks then proves
    # nothing, and a wording that the ledger does not know may be the machine's.
    current: bool
    untouched: bool  # the output's labels are those that it was written with
    rows_deleted: bool


def digest(labels: Iterable[tuple[str, str]]) -> str:
    """Of subjects, each with the checksum of a wording, in any order."""
    lines = sorted({f"{subject} {text}" for subject, text in labels})
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:12]


def digest_of_rows(rows: Iterable[Row]) -> str:
    return digest((row.key.subject, row.published) for row in rows if row.published and not row.adopted)


def take_edits(
    rows: Mapping[Key, Row], sources: Sources, written: Sequence[Written], history: History
) -> Edits:
    """Compare an output's labels with what the rows say that it was given."""
    edits = Edits()
    grouped = by_subject(rows.values())
    labels: dict[str, list[Written]] = {}
    for label in written:
        labels.setdefault(label.subject, []).append(label)
    free: dict[str, list[Key]] = {}
    for key in sources.wanted.keys() - rows.keys():
        free.setdefault(key.subject, []).append(key)
    for subject in {**grouped, **labels}:
        group, found = grouped.get(subject, []), labels.get(subject, [])
        expected = {(row.key.property, row.published) for row in group if row.published and not row.adopted}
        if expected != {(label.property, checksum(label.text)) for label in found}:
            concept = _Concept(group, sorted(free.get(subject, ())), sources, edits, history)
            concept.compare(subject, found)
    return edits


@dataclass
class _Concept:
    rows: list[Row]
    free: list[Key]  # sources without a row
    sources: Sources
    edits: Edits
    history: History

    def compare(self, subject: str, labels: Sequence[Written]) -> None:
        concept = self.sources.vocabulary.concepts.get(subject)
        in_input = {label.text for label in self.sources.translations(concept)} if concept else set()
        missing = [row for row in self.rows if row.published and not row.adopted]
        extra = []
        for label in labels:
            fitting = [row for row in self.rows if self._fits(row, label)]
            if same := [row for row in fitting if row.published == checksum(label.text)]:
                missing = [row for row in missing if row not in same]
            elif label.text not in in_input:
                extra.append(label)
        for label in extra:
            if row := self._knowing(label):
                missing = [other for other in missing if other is not row]
                self._put(replace(row, published=checksum(label.text)) if not row.adopted else row)
        extra = [label for label in extra if not self._knowing(label)]
        for row, label in self._pairs(missing, extra):
            missing.remove(row)
            extra.remove(label)
            self._reword(row, label.text)
        for label in extra:
            self._add(label, concept is not None)
        for row in missing if self.history.current else ():
            self._reword(row, "")

    def _fits(self, row: Row, label: Written) -> bool:
        """Only while its source is there can a label be told from its twins under other properties."""
        return row.key.property == label.property or self.sources.label(row.key) is None

    def _knowing(self, label: Written) -> Row | None:
        for row in self.rows:
            former = () if self.history.current else (row.previous, row.proposal, *row.rejected)
            if self._fits(row, label) and label.text in (row.text, *former):
                return row
        return None

    def _pairs(self, missing: Sequence[Row], extra: Sequence[Written]) -> list[tuple[Row, Written]]:
        def likeness(pair: tuple[Row, Written]) -> tuple[bool, bool, float]:
            row, label = pair
            ratio = SequenceMatcher(None, row.text, label.text).ratio()
            return row.key.property == label.property, row.key.source == label.source, ratio

        possible = [(row, label) for row in missing for label in extra if self._fits(row, label)]
        pairs: list[tuple[Row, Written]] = []
        for row, label in sorted(possible, key=likeness, reverse=True):
            if all(row is not taken and label is not used for taken, used in pairs):
                pairs.append((row, label))
        return pairs

    def _reword(self, row: Row, text: str) -> None:
        swapped = bool(text) and any(other.published == checksum(text) for other in self.rows)
        if self.history.untouched and self.history.current and not swapped:
            # The row has come from another branch of the ledger, and nobody has changed the output.
            self._put(row if row.adopted else replace(row, published=checksum(text)))
            return
        self.edits.count += 1
        changed_too = checksum(row.text) != row.published or not self.history.current
        if changed_too and row.state not in (State.PROPOSED, State.UNTRANSLATED) and (text or row.text):
            self.edits.clashes.append(
                f"'{row.key.source}' of {row.key.subject} has {_quoted(text)} in the output but "
                f"{_quoted(row.text)} in the ledger, which stands; the row's comment records this"
            )
            row = commented(row, f"The output had {_quoted(text)}.")
        elif text:
            row = replace(
                approved(row, text), state=State.APPROVED if self.history.current else State.REOPENED
            )
        elif not changed_too:
            row = unwritten(row, State.REJECTED)
        self._put(row if row.adopted else replace(row, published=checksum(text)))

    def _add(self, label: Written, described: bool) -> None:
        history = self.history
        keys = [key for key in self.free if key.property == label.property]
        keys.sort(key=lambda key: key.source != label.source)
        own = next((row for row in self.rows if self._is_place_for(row, label)), None)
        if own:
            self._reword(own, label.text)
        elif keys and history.rows_deleted:
            self._new(keys[0], label.text, State.REJECTED)
        elif keys and (self.sources.wanted[keys[0]].role is not Role.SYNONYM or label.source):
            self._new(keys[0], label.text, State.APPROVED if history.current else State.REOPENED)
        elif described and self._is_synonym(label):
            key = Key(label.subject, label.property, label.text, self.sources.target)
            if history.rows_deleted and history.untouched:
                self._new(key, label.text, State.REJECTED)
            else:
                sure = history.current and not history.rows_deleted
                self._new(key, label.text, State.APPROVED if sure else State.REOPENED)
        elif described and not history.untouched:
            self.edits.unplaced.append(label)

    def _is_place_for(self, row: Row, label: Written) -> bool:
        if row.key.property != label.property:
            return False
        if row.text and row.key.source != label.text:
            return label.property.endswith("prefLabel")  # there can be only one
        return self.sources.role(row) is not Role.SYNONYM or row.key.source in (label.source, label.text)

    def _is_synonym(self, label: Written) -> bool:
        notes = self.sources.vocabulary.concepts[label.subject].labels
        is_note = any(other.property == label.property and other.role is Role.NOTE for other in notes)
        return not is_note and label.property.endswith(("altLabel", "Synonym", "#label"))

    def _new(self, key: Key, text: str, state: State) -> None:
        target_only = key not in self.free
        if not target_only:
            self.free.remove(key)
        row = Row(
            key, self.sources.source, text, target_only=target_only, edited=True, published=checksum(text)
        )
        self.edits.deleted_rows += state is State.REJECTED
        self.edits.count += state is not State.REJECTED
        self._put(
            unwritten(row, state) if state is State.REJECTED else replace(approved(row, text), state=state)
        )

    def _put(self, row: Row) -> None:
        self.edits.rows[row.key] = row


def _quoted(text: str) -> str:
    return f"'{text}'" if text else "no label"
