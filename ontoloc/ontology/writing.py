"""Inserting the block into a file's own bytes, and proving that nothing else has changed."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice, starmap, zip_longest
from operator import eq
from pathlib import Path, PurePath

from ontoloc.errors import InputError, OutputError
from ontoloc.ontology import block
from ontoloc.ontology.additions import Addition, statements_for
from ontoloc.ontology.document import Document
from ontoloc.ontology.names import LITERAL_FORM, OWL, PREFIXES, RDFS, SKOSXL, TYPE, relative
from ontoloc.ontology.packing import Unpacked, pack
from ontoloc.ontology.source import Source
from ontoloc.ontology.statements import Entry, Statement, key_set
from ontoloc.ontology.syntaxes import Setting
from ontoloc.ontology.syntaxes.turtle import as_quads


def write_document(
    document: Document,
    additions: Iterable[Addition],
    scratch: Path,
    *,
    labels_only: bool = False,
    keep: Sequence[Entry] = (),
    stamp: str = "",
) -> None:
    """Write the document with the additions to ``scratch``, packed as that name asks.

    ``keep`` is ``Earlier.others`` of the output that is being replaced. ``stamp`` is one ASCII word
    for the marker, which ``Earlier.stamp`` gives back.
    """
    kept = [*(document.block.others if document.block else ()), *keep]
    statements = statements_for(document, additions, kept)
    source, setting, count = document.source, document.setting, document.counts.statements
    if labels_only:
        if any(relative(statement.subject) != statement.subject for statement in statements):
            raise OutputError(
                source.path, "its IRIs are relative to the file itself, so the labels must go into it"
            )
        source, setting = _companion(document)
        statements, count = [*_header(document, statements), *statements], 0
    target = _destination(scratch)
    try:
        text = source.text
        if statements or _needs_marker(source, target):
            text = _insert(source, setting, statements, stamp)
            _verify(source, text, statements, count)
        data = source.encode(text)
    except (InputError, SyntaxError, UnicodeError) as error:
        cause = error.cause if isinstance(error, InputError) else error
        raise OutputError(
            source.path, f"the labels cannot be inserted, so nothing was written: {cause}"
        ) from error
    scratch.write_bytes(pack(Unpacked(source.name, data, source.beside), target))


def _destination(scratch: Path) -> Path:
    """The file that a scratch file of ``files.replacing`` will become."""
    named = re.fullmatch(r"\.(.+)\.\w+\.part", scratch.name)
    return scratch.with_name(named[1]) if named else scratch


def _needs_marker(source: Source, target: Path) -> bool:
    """Even an empty block lets a later run tell a new release from an edit. The input itself needs none."""
    in_place = target.resolve() == source.path.resolve()
    return not in_place and not block.find_block(source.text, source.syntax.comment)


def _languages(statements: Sequence[Statement]) -> list[str]:
    return sorted({statement.language for statement in statements if statement.language})


def _companion(document: Document) -> tuple[Source, Setting]:
    """An empty file to hold the labels alone."""
    source = document.source
    syntax = source.syntax.companion
    name = source.name if syntax is source.syntax else PurePath(source.name).stem + ".owl"
    text = syntax.empty(PREFIXES).replace("\n", source.newline).encode()
    return Source(source.path, name, syntax, text), Setting(PREFIXES)


def _header(document: Document, statements: Sequence[Statement]) -> list[Statement]:
    """What OWL tools need to take a file of labels for an ontology that they can merge."""
    if not statements or not (document.prefers_labels_only or document.setting.ontology):
        return []
    name = document.setting.ontology.rstrip("/#").removesuffix(".owl") or "urn:ontoloc"
    ontology = f"{name}/translations/{'+'.join(_languages(statements))}.owl"
    used = {statement.predicate for statement in statements if statement.language} - {LITERAL_FORM}
    used.update(iri for statement in statements for iri, _ in statement.provenance)
    declared = sorted(iri for iri in used if not iri.startswith((RDFS, SKOSXL)))
    return [
        Statement(ontology, TYPE, OWL + "Ontology"),
        *(Statement(iri, TYPE, OWL + "AnnotationProperty") for iri in declared),
    ]


def _insert(source: Source, setting: Setting, statements: Sequence[Statement], stamp: str) -> bytes:
    syntax, newline = source.syntax, source.newline
    head, lines, tail = syntax.insertion(source.text, statements, setting, newline.encode())
    if not head.endswith((b"\n", b"\r")):
        head += newline.encode()
    begin = block.begin(_languages(statements), block.digest(head, tail), stamp)
    lines = [syntax.comment % begin, *lines, syntax.comment % block.END, ""]
    return b"".join((head, newline.join(lines).encode(), tail))


def _verify(source: Source, text: bytes, statements: Sequence[Statement], count: int) -> None:
    """Parse the result, and compare it with the input's ``count`` statements plus the new ones."""
    expected = as_quads(statements)
    with replace(source, text=text).parsing() as result:
        if not source.syntax.streams:
            with source.parsing() as original:
                exact = key_set(result) == key_set(original) | key_set(expected)
        # The bytes before the block are the input's, so a streaming parser makes the same of them.
        elif any(statement.provenance for statement in statements):
            exact = key_set(islice(result, count, None)) == key_set(expected)
        else:
            exact = all(starmap(eq, zip_longest(islice(result, count, None), expected)))
    if not exact:
        raise SyntaxError("the result would not be the input plus exactly the new statements")
