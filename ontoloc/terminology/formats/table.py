"""Glossaries, pairs and title tables: a column per language."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ontoloc.errors import InputError
from ontoloc.languages import primary
from ontoloc.ledger.cells import is_converted, unguard
from ontoloc.tables import Column, Table, heading_language, language_column, read_table
from ontoloc.terminology.entries import Entry, Kind

_ROLES = {
    "source": ("source", "source term", "source text", "term"),
    "target": ("target", "target term", "target text", "translation"),
}
_OPTIONAL = (
    Column("status", ("kind", "term status", "usage status"), required=False),
    Column("forbidden", ("deprecated",), required=False),
    Column("keep", ("do not translate", "dnt", "untranslatable"), required=False),
    Column("gloss", ("abstract", "definition", "description"), required=False),
    Column("iri", ("uri", "concept iri"), required=False),
    Column("parent", ("parent iri", "broader"), required=False),
)
_STATUSES: Mapping[str, Kind | None] = {
    **dict.fromkeys(("", "term", "preferred", "admitted", "approved", "accepted", "allowed"), Kind.TERM),
    **dict.fromkeys(("official", "final", "valid", "required", "ok"), Kind.TERM),
    **dict.fromkeys(("forbidden", "deprecated", "superseded", "obsolete", "rejected"), Kind.FORBIDDEN),
    **dict.fromkeys(("not recommended", "do not use"), Kind.FORBIDDEN),
    **dict.fromkeys(("keep", "do not translate", "dnt", "untranslatable"), Kind.KEEP),
    **dict.fromkeys(("draft", "candidate", "proposed", "pending", "under review"), None),
}
# Spreadsheets save a truth value in the language of their menus.
_YES = {"yes", "y", "x", "1", "true", "ja", "wahr", "oui", "vrai", "sí", "verdadero", "vero", "waar", "✓"}
_YES |= {"si", "sì", "sim", "verdadeiro", "tak", "prawda", "pravda", "sant", "sand", "tosi", "igaz", "✔"}
_NO = {"", "no", "n", "-", "0", "false", "nein", "falsch", "non", "faux", "falso", "nee", "onwaar"}
_NO |= {"não", "nie", "fałsz", "nepravda", "falskt", "falsk", "usann", "epätosi", "hamis"}


@contextmanager
def open_terms(path: Path, source: str, target: str) -> Iterator[Table]:
    sides = language_column("source", source, target), language_column("target", target, source)
    columns = [side._replace(aliases=(*side.aliases, *_ROLES[side.name])) for side in sides]
    with read_table(path, (*columns, *_OPTIONAL), (source, target), bare=True) as table:
        if "ontoloc record" in (heading.strip().lower() for heading in table.header):
            raise InputError(path, "is an export for review: apply it, and name the ledger in its place")
        # Beside columns for other languages, one headed "Source" holds citations, not terms.
        languages = {heading_language(heading) for heading in table.header} - {None, "id", "no"}
        wanted = {primary(source), primary(target)}
        for name, language in (("source", source), ("target", target)) if languages - wanted else ():
            if (heading := table.header[table.columns[name]]).strip().lower() in _ROLES[name]:
                has = ", ".join(map(repr, table.header))
                raise InputError(path, f"has {has}: if '{heading}' is in {language}, head it '{language}'")
        yield table


def read(path: Path, source: str, target: str) -> Iterator[Entry]:
    with open_terms(path, source, target) as table:
        for line, row in table.named():
            try:
                yield from _entries(row)
            except ValueError as error:
                raise InputError(path, str(error), line) from error


def _entries(row: Mapping[str, str]) -> Iterator[Entry]:
    status, keep, forbidden = (row.get(name, "").strip() for name in ("status", "keep", "forbidden"))
    spelling = _spelling(status)
    if spelling not in _STATUSES:
        raise ValueError(f"unknown status '{status}': use preferred, forbidden, do-not-translate or draft")
    if keep.lower() not in _YES and keep.lower() not in _NO:
        raise ValueError(f"'{keep}' under do-not-translate is neither yes nor no")
    kind = _STATUSES[spelling]
    if kind is None:
        return
    ticked = forbidden.lower() in _YES or _STATUSES.get(_spelling(forbidden)) is Kind.FORBIDDEN
    listed = not ticked and forbidden.lower() not in _NO
    if listed and not any(map(str.isalpha, forbidden)):
        raise ValueError(f"'{forbidden}' under forbidden is neither yes, no nor a wording")
    if ticked:
        kind = Kind.FORBIDDEN
    elif keep.lower() in _YES:
        kind = Kind.KEEP
    text = unguard(row["source"])
    translation = text if kind is Kind.KEEP else unguard(row["target"])
    for cell in (text, translation):
        if cell.startswith("#") and is_converted("", cell):
            raise ValueError(f"{cell} is a spreadsheet's error, not a term: correct or empty the cell")
    entry = Entry(text, translation, kind, row.get("gloss", ""), row.get("iri", ""), row.get("parent", ""))
    yield entry
    if listed:
        for wording in re.split("[;|]", forbidden):
            yield entry._replace(target=wording, kind=Kind.FORBIDDEN)


def _spelling(status: str) -> str:
    return re.sub(r"[\s_-]+", " ", status).lower().strip() if status else ""
