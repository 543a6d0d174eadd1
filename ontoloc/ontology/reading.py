"""Reading vocabulary files."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ontoloc.concepts import Role, Vocabulary
from ontoloc.errors import InputError, UsageError
from ontoloc.languages import covers
from ontoloc.ontology.assembly import assemble
from ontoloc.ontology.block import find_block
from ontoloc.ontology.document import Document
from ontoloc.ontology.earlier import read_block
from ontoloc.ontology.facts import Facts
from ontoloc.ontology.imports import find_import
from ontoloc.ontology.labels import Labels
from ontoloc.ontology.names import OWL, expand, is_blank
from ontoloc.ontology.options import DEFAULTS, ReadOptions
from ontoloc.ontology.properties import IMPORTS, Properties
from ontoloc.ontology.source import Source, load
from ontoloc.ontology.syntaxes import Setting
from ontoloc.progress import SILENT, Observer


def read_document(
    path: Path, options: ReadOptions = DEFAULTS, observer: Observer = SILENT, *, reopen: Sequence[str] = ()
) -> Document:
    """Read a file, to translate it.

    With target languages to ``reopen``, a file that ontoloc wrote is read without its block, which
    ``Document.block`` then describes and writing replaces. A block in which someone has put more than
    labels stays part of the file.
    """
    with observer.task(f"Reading {path.name}"):
        source = load(path, options.contexts)
        block = find_block(source.text, source.syntax.comment) if reopen else None
        if block and not any(covers(options.source, language) for language in block.languages):
            try:
                document = read_sources(
                    [replace(source, text=block.cut_from(source.text))], options, observer
                )
            except InputError:  # the file as it stands gives the right line, or needs what the block holds
                return read_sources([source], options, observer)
            earlier = read_block(document, source, block, reopen)
            if not earlier.edited:
                return replace(document, block=earlier)
        return read_sources([source], options, observer)


def read_vocabulary(
    paths: Sequence[Path], options: ReadOptions = DEFAULTS, observer: Observer = SILENT
) -> Vocabulary:
    """One vocabulary from several files, such as one for each language."""
    return read_sources([load(path, options.contexts) for path in paths], options, observer).vocabulary


def read_sources(own: Sequence[Source], options: ReadOptions, observer: Observer) -> Document:
    reader = _Reader(options)
    for source in (*own, *(load(path, options.contexts) for path in options.existing)):
        reader.read(source)
    if options.imports:
        reader.read_imports(observer)
    files = reader.complete()
    labels = Labels(files, reader.properties, options.source)
    header = "" if own[0].syntax.annotates_ontology else reader.settings[0].ontology
    vocabulary, counts = assemble(
        files, len(own), len(own) + len(options.existing), labels, reader.prefixes, options, header
    )
    selected = _selected(labels, reader.properties, options)
    return Document(
        own[0],
        options,
        vocabulary,
        counts,
        reader.settings[0],
        labels.kinds,
        selected,
        labels.translation_links,
    )


class _Reader:
    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self.properties = Properties()
        self.properties.membership = options.root is not None
        self.prefixes: dict[str, str] = {}
        self.settings: list[Setting] = []
        self._files: list[tuple[Source, Facts]] = []
        self._choose()

    def read(self, source: Source) -> None:
        with source.parsing() as parsed:
            facts = Facts(parsed, self.properties)
        if not facts.statements and not self._files:
            raise InputError(source.path, f"holds no statements when read as {source.syntax.name}")
        self._files.append((source, facts))
        self.prefixes = dict(sorted((parsed.prefixes | self.prefixes).items()))
        ontologies = [iri for iri in facts.instances.get(OWL + "Ontology", ()) if not is_blank(iri)]
        declared = {iri: set(nodes) for iri, nodes in facts.instances.items() if source.syntax.needs(iri)}
        self.settings.append(Setting(parsed.prefixes, parsed.base, next(iter(ontologies), ""), declared))
        self._choose()

    def read_imports(self, observer: Observer) -> None:
        seen = {source.path.resolve() for source, _ in self._files}
        for source, facts in self._files:  # grows as imports are read
            for _, iri in sorted(facts.pairs(IMPORTS)):
                path = find_import(iri, source.path, self._files[0][0].path)
                if path is None:
                    observer.warn(f"{source.path}: the import {iri} is not a local file and was not read")
                elif path.resolve() not in seen:
                    seen.add(path.resolve())
                    self.read(load(path, self._options.contexts))

    def complete(self) -> list[Facts]:
        """The facts of all files. One that uses a label property before declaring it is read again."""
        files = []
        for source, facts in self._files:
            if facts.incomplete():
                with source.parsing() as parsed:
                    facts = Facts(parsed, self.properties)
            files.append(facts)
        return files

    def _choose(self) -> None:
        self.properties.chosen = frozenset(expand(name, self.prefixes) for name in self._options.properties)


def _selected(labels: Labels, properties: Properties, options: ReadOptions) -> frozenset[str]:
    roles = set() if options.properties else {Role.PREFERRED, Role.SYNONYM}
    roles |= {role for role, wanted in ((Role.NOTE, options.notes), (Role.HIDDEN, options.hidden)) if wanted}
    chosen = {iri for iri in labels.kinds if properties.is_chosen(iri)}
    if options.properties and not chosen:
        raise UsageError(f"the vocabulary does not use the property {' or '.join(options.properties)}")
    return frozenset(chosen | {iri for iri, kind in labels.kinds.items() if kind.role in roles})
