"""The one reader of tables: TSV, CSV and workbooks, as people, Windows and spreadsheets save them."""

from ontoloc.tables.columns import Column, heading_language, language_column
from ontoloc.tables.encoding import open_text
from ontoloc.tables.reading import MissingColumnsError, Table, read_table
from ontoloc.tables.workbooks import is_workbook

__all__ = [
    "Column",
    "MissingColumnsError",
    "Table",
    "heading_language",
    "is_workbook",
    "language_column",
    "open_text",
    "read_table",
]
