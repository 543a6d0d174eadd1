"""Sending rows to reviewers who work in a spreadsheet or a translation tool, and taking their files back."""

from ontoloc.review.exchange.download import parse_decision
from ontoloc.review.exchange.formats import Format, export_rows, read_decisions

__all__ = ["Format", "export_rows", "parse_decision", "read_decisions"]
