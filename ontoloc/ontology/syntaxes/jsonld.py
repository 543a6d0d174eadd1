"""JSON-LD of any shape. The block goes at the start of the array of nodes, where it needs no new comma."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pyoxigraph import RdfFormat

from ontoloc import limits
from ontoloc.errors import InputError
from ontoloc.ontology.names import TYPE, Spelling, relative
from ontoloc.ontology.statements import AXIOM, AXIOM_PARTS, Statement
from ontoloc.ontology.syntaxes.base import Insertion, Parsed, Setting, Syntax, depth, fault, too_deep

_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.S)
_REMOTE = re.compile(rb'"@context"\s*:\s*["\[]|"@import"')
_MIXED_CASE_TAG = re.compile(rb'"@language"\s*:\s*"[a-z0-9-]*+[A-Z][\w-]*"')
_GAP = re.compile(r"[\s,:]*")
_REST_OF_LINE = re.compile(r"[ \t]*(?:\r\n|\n|\r)|")


class _JsonLd(Syntax):
    name = "JSON-LD"
    comment = '{"@index": "%s"},'  # JSON has no comments, and an index makes no statement

    def parse(self, text: bytes, contexts: Mapping[str, Path]) -> Parsed:
        if depth(_STRING.sub(b"", text), b"[{", b"]}") > limits.NESTING:
            raise too_deep()
        if _REMOTE.search(text):
            text = json.dumps(_load(text, contexts, ())).encode()
        # For this syntax alone, the lenient parser leaves the case of tags as it is.
        return Parsed(_MIXED_CASE_TAG.sub(lambda found: found[0].lower(), text), RdfFormat.JSON_LD)

    def insertion(
        self, text: bytes, statements: Sequence[Statement], setting: Setting, newline: bytes
    ) -> Insertion:
        whole = text.decode()
        start, end = _nodes(whole)
        inside_context = start > len(whole) - len(whole.lstrip())
        lines = list(_lines(statements, Spelling(setting.prefixes if inside_context else {})))
        if whole[start] == "[":
            cut = _skip(_REST_OF_LINE, whole, start + 1)
            return whole[:cut].encode(), lines, whole[cut:].encode()
        tail = whole[start:end].encode() + newline + b"]" + whole[end:].encode()
        return whole[:start].encode() + b"[", lines, tail

    def empty(self, prefixes: Mapping[str, str]) -> str:
        context = json.dumps(prefixes, indent=2).replace("\n", "\n  ")
        return f'{{\n  "@context": {context},\n  "@graph": [\n  {{}}\n  ]\n}}\n'


def _skip(pattern: re.Pattern[str], text: str, place: int) -> int:
    found = pattern.match(text, place)
    return found.end() if found else place


def _nodes(text: str) -> tuple[int, int]:
    """Where the default graph's nodes are: an array or a single object."""
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    if text[start] != "{":
        return start, end
    decoder, members, context = json.JSONDecoder(), {}, None
    place = _skip(_GAP, text, start + 1)
    while text[place] != "}":
        key, place = decoder.raw_decode(text, place)
        begin = _skip(_GAP, text, place)
        value, place = decoder.raw_decode(text, begin)
        if key == "@context":
            context = value
        else:
            members[key] = begin, place
        place = _skip(_GAP, text, place)
    if len(members) == 1:
        [(key, span)] = members.items()
        if key == "@graph" or _means_graph(key, context):
            return span
    return start, end


def _means_graph(key: str, context: object) -> bool:
    if isinstance(context, list):
        return any(_means_graph(key, part) for part in context)
    # What a remote context defines is not in the file; the check after writing confirms this guess.
    return context.get(key) in ("@graph", {"@id": "@graph"}) if isinstance(context, dict) else key == "graph"


def _lines(statements: Sequence[Statement], spelling: Spelling) -> Iterator[str]:
    def name(iri: str) -> str:
        curie = spelling.curie(iri)
        return curie if curie and curie[0] != ":" else relative(iri)

    def target(value: str, language: str | None) -> dict[str, str]:
        if language is None:
            return {"@id": name(value)}
        return {"@value": value, "@language": language} if language else {"@value": value}

    for subject, predicate, value, language, graph, provenance in statements:
        about = {"@type": name(value)} if predicate == TYPE else {name(predicate): target(value, language)}
        nodes: list[dict[str, object]] = [{"@id": name(subject), **about}]
        if provenance:
            parts = target(subject, None), target(predicate, None), target(value, language)
            axiom = {name(iri): part for iri, part in zip(AXIOM_PARTS, parts, strict=True)}
            axiom |= {name(iri): target(note, "") for iri, note in provenance}
            nodes.append({"@type": name(AXIOM), **axiom})
        for node in nodes:
            placed = {"@id": name(graph), "@graph": [node]} if graph else node
            yield f"  {json.dumps(placed, ensure_ascii=False)},"


def _load(text: bytes, contexts: Mapping[str, Path], trail: tuple[str, ...]) -> Any:
    """The JSON with each remote context replaced by the file that the user gave for it."""

    def local(address: object) -> list[Any]:
        if not isinstance(address, str):
            return [address]
        if address not in contexts:
            raise fault(
                f"its context {address} is not in the file, and nothing is fetched. "
                f"Save that context as a file, and add --context {address}=FILE"
            )
        if address in trail:
            raise fault(f"the context {address} includes itself")
        path = contexts[address]
        try:
            found = _load(path.read_bytes(), contexts, (*trail, address))["@context"]
        except (OSError, SyntaxError, LookupError, TypeError) as error:
            raise InputError(path, f"cannot be read as a JSON-LD context: {error}") from error
        return found if isinstance(found, list) else [found]

    def substitute(node: dict[str, Any]) -> dict[str, Any]:
        if "@import" in node:
            imported = [part for part in local(node.pop("@import")) if isinstance(part, dict)]
            node = {key: value for part in (*imported, node) for key, value in part.items()}
        if isinstance(context := node.get("@context"), str | list):
            parts = context if isinstance(context, list) else [context]
            node["@context"] = [found for part in parts for found in local(part)]
        return node

    try:
        return json.loads(text, object_hook=substitute)
    except (ValueError, RecursionError) as error:
        raise fault(getattr(error, "msg", str(error)), getattr(error, "lineno", None)) from error


JSON_LD = _JsonLd()
