"""The terminologist's desk: one page, written as a file or served, and the exchange formats."""

from ontoloc.review.overview import Change, Mode, Overview
from ontoloc.review.report import write_report
from ontoloc.review.server import serve

__all__ = ["Change", "Mode", "Overview", "serve", "write_report"]
