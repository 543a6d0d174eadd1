"""Babelon tables, ledgers among them. Only rows that a person has read count."""

from collections.abc import Iterator
from pathlib import Path

from ontoloc.ledger import read_ledger, trusted_pairs
from ontoloc.tables import Column, MissingColumnsError, read_table
from ontoloc.terminology.entries import Entry, in_language, require_languages


def recognises(path: Path, source: str, target: str) -> bool:
    try:
        with read_table(path, [Column("source_value"), Column("source_language")], (source, target)):
            return True
    except MissingColumnsError:
        return False


def read(path: Path, source: str, target: str) -> Iterator[Entry]:
    rows = read_ledger(path).rows.values()
    if rows:
        present = {language for row in rows for language in (row.source_language, row.key.language)}
        require_languages(path, present, (source, target))
    for row in rows:
        for pair in trusted_pairs([row]):
            texts = {row.source_language: [pair.source], row.key.language: [pair.target]}
            for text in in_language(texts, source):
                for translation in in_language(texts, target):
                    yield Entry(text, translation, concept=pair.concept)
