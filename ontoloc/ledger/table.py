"""A ledger in memory, and the layout of its file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ontoloc.concepts import Pair
from ontoloc.ledger.rows import Key, Row, State

FORMAT = 1
SUFFIX = ".babelon.tsv"

BABELON_COLUMNS = (
    "subject_id",
    "predicate_id",
    "source_language",
    "source_value",
    "translation_language",
    "translation_value",
    "translation_status",
    "translation_confidence",
    "translation_type",
    "translator",
    "translator_expertise",
    "translation_date",
    "comment",
)
OWN_COLUMNS = (
    "marks",
    "reviewer",
    "flags",
    "reason",
    "alternatives",
    "rejected",
    "previous",
    "previous_source",
    "proposal",
    "proposed_by",
    "scores",
    "without_fusion",
    "last_written",
    "exact_source",
)
# Babelon allows no comment lines, and a row can be sorted away or deleted. So the format version and the
# settings are the heading of the last column, whose cells hold checksums.
VERSION_SETTING = "ontoloc"

STATUSES = {
    State.PROPOSED: "CANDIDATE",
    State.APPROVED: "OFFICIAL",
    State.REOPENED: "UNDER_REVIEW",
    State.REJECTED: "NOT_TRANSLATED",
    State.NO_EQUIVALENT: "NOT_TRANSLATED",
    State.UNTRANSLATED: "NOT_TRANSLATED",
}


@dataclass
class Ledger:
    rows: dict[Key, Row] = field(default_factory=dict)
    settings: dict[str, list[str]] = field(default_factory=dict)  # how the output was last made
    extra_columns: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()  # damage that was mended while reading

    def rows_in(self, language: str) -> dict[Key, Row]:
        return {key: row for key, row in self.rows.items() if key.language == language}

    def replace_rows(self, language: str, rows: Mapping[Key, Row]) -> None:
        """Rows in other languages, which another tool's table may have, stay."""
        self.rows = {key: row for key, row in self.rows.items() if key.language != language} | dict(rows)


def trusted_pairs(rows: Iterable[Row]) -> list[Pair]:
    """The translations that a person has read and approved: all that may serve as memory or training data."""
    return [
        Pair(row.key.source, row.text, row.key.subject) for row in rows if row.trusted and not row.target_only
    ]
