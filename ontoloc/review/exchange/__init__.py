"""Sending rows to reviewers who work in a spreadsheet or a translation tool, and taking their files back."""

from ontoloc.review.exchange.download import parse_decision
from ontoloc.review.exchange.formats import Format, export_rows, read_decisions
from ontoloc.review.exchange.tbx import is_exported_termbase

__all__ = ["Format", "export_rows", "is_exported_termbase", "parse_decision", "read_decisions"]
