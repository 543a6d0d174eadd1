"""The one reader of tables: TSV, CSV and workbooks, as people, Windows and spreadsheets save them."""

from ontoloc.tables.columns import Column, heading_language, language_column
from ontoloc.tables.encoding import open_text
from ontoloc.tables.reading import MissingColumnsError, Table, read_table

__all__ = [
    "Column",
    "MissingColumnsError",
    "Table",
    "heading_language",
    "language_column",
    "open_text",
    "read_table",
]
