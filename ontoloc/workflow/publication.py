"""Which rows go into the output, and which into a patch."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ontoloc.concepts import Label, Role
from ontoloc.ledger import Key, Row, State
from ontoloc.ledger.rows import checksum
from ontoloc.ontology import Correction
from ontoloc.workflow.adoption import by_subject, held_label
from ontoloc.workflow.sources import Sources

_ORDER = {role: place for place, role in enumerate(Role)}


@dataclass
class Publication:
    labels: list[Row] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    withheld: list[str] = field(default_factory=list)  # people's wordings that SKOS leaves no room for

    def mark(self, rows: dict[Key, Row]) -> None:
        """Let each row know what the output now has for it."""
        for place, row in enumerate(self.labels):
            if row.published != (published := checksum(row.text)):
                rows[row.key] = self.labels[place] = replace(row, published=published)
        written = {row.key for row in self.labels}
        for key, row in rows.items():
            if row.published and not row.adopted and key not in written:
                rows[key] = replace(row, published="")


def publication(rows: Mapping[Key, Row], sources: Sources, approved_only: bool = False) -> Publication:
    result = Publication()
    for subject, group in by_subject(rows.values()).items():
        if concept := sources.vocabulary.concepts.get(subject):
            present = sources.translations(concept)
            result.corrections += _corrections(group, present) if present else ()
            live = [row for row in group if row.text and not row.retired and not row.adopted]
            live = [row for row in live if row.state is State.APPROVED] if approved_only else live
            _admit(live, present, sources, result)
    return result


def _corrections(rows: Sequence[Row], present: Sequence[Label]) -> list[Correction]:
    """Rows that share a label leave it alone while one of them still wants it."""
    wanted = {row.text for row in rows if row.adopted and row.state is not State.PROPOSED}
    corrections = []
    for row in rows:
        old = held_label(row, present)
        if old and old.text != row.text and row.decided and old.text not in wanted:
            doubled = any(label.text == row.text and label.role is Role.PREFERRED for label in present)
            corrections.append(Correction(row.key.subject, old, "" if doubled else row.text))
            if old.role is Role.PREFERRED:  # S13: the new name cannot stay a synonym
                synonyms = (
                    label for label in present if label.role is Role.SYNONYM and label.text == row.text
                )
                corrections += (Correction(row.key.subject, label, "") for label in synonyms)
    return corrections


def _admit(rows: Sequence[Row], present: Sequence[Label], sources: Sources, result: Publication) -> None:
    """One preferred label (S14), and each text under one property only (S13). People's wordings go first."""
    if (len(rows) == 1 and not present) or sources.is_table:
        result.labels += rows
        return
    roles = {row.key: sources.role(row) or Role.SYNONYM for row in rows}
    uses = {label.text: "" for label in present if label.role is not Role.NOTE}
    named = any(
        label.role is Role.PREFERRED and label.language == sources.target.lower() for label in present
    )
    for row in sorted(rows, key=lambda row: (_ORDER[roles[row.key]], not row.touched, row.key)):
        role = roles[row.key]
        if role is Role.PREFERRED and (named or row.text in uses):
            fits = False
        else:
            fits = role is Role.NOTE or uses.setdefault(row.text, row.key.property) == row.key.property
        if fits:
            named = named or role is Role.PREFERRED
            result.labels.append(row)
        elif row.touched and uses.get(row.text) != row.key.property:
            result.withheld.append(
                f"'{row.text}' is not written for '{row.key.source}': "
                f"{row.key.subject} has such a label already"
            )
