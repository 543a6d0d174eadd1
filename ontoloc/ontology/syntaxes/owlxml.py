"""OWL/XML, through owlready2's bare parser, which follows no imports and loads no modules."""

import io
import re
from collections.abc import Mapping, Sequence
from functools import partial
from html import unescape
from pathlib import Path

from pyoxigraph import RdfFormat

from ontoloc.ontology.names import NO_BASE, PREFIXES, XSD, Spelling, relative
from ontoloc.ontology.statements import Statement
from ontoloc.ontology.syntaxes import xml
from ontoloc.ontology.syntaxes.base import Insertion, Parsed, Setting, fault
from ontoloc.ontology.syntaxes.owl import Assertion, OwlSyntax, assertion
from ontoloc.ontology.syntaxes.turtle import literal
from ontoloc.ontology.syntaxes.xml import escape

_PREFIX = re.compile(r'<(?:\w+:)?Prefix(?=[^>]* name="([^"]*)")(?=[^>]* IRI="([^"]*)")')
_IRI = re.compile(r'(<(?!(?:\w+:)?Prefix )[^<>]* (?:ontology)?IRI="|<(?:\w+:)?IRI>)([^"<]*)')
_FIRST_ASSERTION = re.compile(r"<(\w+:|)\w+Assertion>")
_NOT_APPENDED = re.compile(r"[A-Za-z][\w+.-]*:|[#.]|//")
_SHIELD = "shield://"


class _OwlXml(OwlSyntax):
    name = "OWL/XML"
    comment = xml.COMMENT

    def parse(self, text: bytes, contexts: Mapping[str, Path]) -> Parsed:
        from owlready2.owlxml_2_ntriples import parse

        root, plain = xml.find_root(text), xml.simplify(text)
        prefixes = {name: unescape(iri) for name, iri in _PREFIX.findall(plain)}
        base = root.attributes.get("xml:base") or root.attributes.get("ontologyIRI") or NO_BASE
        lines = [f"@base <{base}> ."]
        node = partial(_node, base=base)

        def link(subject: str, predicate: str, value: str) -> None:
            lines.append(f"{node(subject)} {node(predicate)} {node(value)} .")

        def data(subject: str, predicate: str, value: str, kind: str) -> None:
            suffix = kind if not kind or kind.startswith("@") else f"^^<{kind}>"
            lines.append(f"{node(subject)} {node(predicate)} {literal(value, '')}{suffix} .")

        try:
            parse(io.BytesIO(_prepare(plain, root).encode()), link, data)
        except Exception as error:  # it reports what it does not expect as any kind of error
            raise fault(
                f"its axioms are not as the standard has them ({error.__cause__ or error!r})"
            ) from error
        return Parsed("\n".join(lines).encode(), RdfFormat.TURTLE, prefixes)

    def insertion(
        self, text: bytes, statements: Sequence[Statement], setting: Setting, newline: bytes
    ) -> Insertion:
        root = xml.find_root(text)
        head, tail = xml.split_before_end(text, root)
        writer = _Writer(root.prefix, setting)
        return head, [line for statement in statements for line in writer.lines(statement)], tail


def _prepare(plain: str, root: xml.Root) -> str:
    """Steer the parser clear of its faults.

    It ignores ``xml:base``, drops an IRI's last slash, needs an ontology IRI and the standard prefixes,
    and gives the annotations of axioms to the ontology until it has seen a declaration.
    """
    opening, _, rest = plain.partition(">")
    if "ontologyIRI" not in root.attributes:
        opening += ' ontologyIRI=""'
    standard = {**PREFIXES, "xsd": XSD}.items()
    prefixes = "".join(f'<{root.prefix}Prefix name="{name}" IRI="{iri}"/>' for name, iri in standard)
    rest = _FIRST_ASSERTION.sub(r"<\1Declaration/>\g<0>", rest, count=1)
    return _IRI.sub(lambda found: f"{found[1]}{_SHIELD}{found[2].strip()}!", f"{opening}>{prefixes}{rest}")


def _node(name: str, base: str) -> str:
    """Protégé shortens an IRI by cutting off the base, so ``/Cat`` is appended to it and not resolved."""
    if name.startswith("_:"):
        return name
    iri = name[len(_SHIELD) : -1] if name.startswith(_SHIELD) else name
    return f"<{iri}>" if base == NO_BASE or _NOT_APPENDED.match(iri) else f"<{base}{iri}>"


class _Writer:
    def __init__(self, prefix: str, setting: Setting) -> None:
        self._prefix, self._setting, self._spelling = prefix, setting, Spelling(setting.prefixes)

    def lines(self, statement: Statement) -> list[str]:
        subject, predicate, value, language, _, provenance = statement
        kind = assertion(statement, self._setting)
        parts = [
            self._element("Annotation", self._entity("AnnotationProperty", name) + self._literal(note, ""))
            for name, note in provenance
        ]
        if kind is Assertion.CLASS:
            parts += [self._entity("Class", value), self._entity("NamedIndividual", subject)]
        else:
            parts += [
                self._entity(
                    kind.replace("PropertyAssertion", "").removesuffix("Assertion") + "Property", predicate
                ),
                self._reference(subject, kind),
                self._reference(value, kind) if language is None else self._literal(value, language),
            ]
        name = self._prefix + kind
        return [f"    <{name}>", *(f"        {part}" for part in parts), f"    </{name}>"]

    def _element(self, name: str, content: str, attributes: str = "") -> str:
        return f"<{self._prefix}{name}{attributes}>{content}</{self._prefix}{name}>"

    def _entity(self, name: str, iri: str) -> str:
        curie = self._spelling.curie(iri)
        attribute = f'abbreviatedIRI="{escape(curie)}"' if curie else f'IRI="{escape(relative(iri))}"'
        return f"<{self._prefix}{name} {attribute}/>"

    def _reference(self, iri: str, kind: Assertion) -> str:
        if kind is Assertion.ANNOTATION:
            return self._element("IRI", escape(relative(iri)))
        return self._entity("NamedIndividual", iri)

    def _literal(self, text: str, language: str) -> str:
        return self._element("Literal", escape(text), f' xml:lang="{escape(language)}"' if language else "")


OWL_XML = _OwlXml()
