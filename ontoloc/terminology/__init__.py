"""Glossaries, translation memories and lexicons, in the formats that terminologists keep them in."""

from ontoloc.terminology.appending import append_term
from ontoloc.terminology.entries import Entry, Kind
from ontoloc.terminology.lexicon import Lexicon, Sense
from ontoloc.terminology.reading import read_memory, read_terms

__all__ = ["Entry", "Kind", "Lexicon", "Sense", "append_term", "read_memory", "read_terms"]
