"""The page as one self-contained document."""

import base64
import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.resources import files
from itertools import islice
from pathlib import Path
from string import Template
from typing import TypeVar

from ontoloc.concepts import Vocabulary
from ontoloc.ledger.rows import Row
from ontoloc.review.overview import Overview
from ontoloc.review.records import Records, to_json

T = TypeVar("T")

_STYLES = ("theme.css", "layout.css", "summary.css", "list.css", "detail.css")
_IMPORT = re.compile(r'^import [^;"]*"\./([\w-]+\.js)";\n', re.MULTILINE)
_BATCH = 5_000  # records to a data block, which keeps memory flat however many rows there are


def write_report(path: Path, rows: Sequence[Row], vocabulary: Vocabulary, overview: Overview) -> None:
    """Write the page as a file that works offline. The same arguments give the same bytes."""
    with path.open("wb") as report:
        report.writelines(render(rows, Records(vocabulary, overview)))


def render(
    rows: Iterable[Row], records: Records, server: Mapping[str, object] | None = None
) -> Iterator[bytes]:
    """The document, in pieces. Only a page that is told about a ``server`` may open a connection."""
    style = "".join(map(_asset, _STYLES))
    script = "".join(_modules("main.js", set()))
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; img-src data:; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    if server:
        policy += "; connect-src 'self'"
    yield Template(_asset("page.html")).substitute(policy=policy, style=style).encode()
    yield _block("about", {**records.about(), "server": server})
    for concepts in _batches(records.concepts()):
        yield _block("concepts", concepts)
    for batch in _batches(rows):
        yield _block("rows", records.rows(batch))
    yield f'<script type="module">{script}</script>\n</body>\n</html>\n'.encode()


def _asset(name: str) -> str:
    return files("ontoloc.review").joinpath("page", name).read_text(encoding="utf-8")


def _modules(name: str, seen: set[str]) -> Iterator[str]:
    """A module after those that it imports. Inlined they share one scope, so the imports are left out."""
    if name not in seen:
        seen.add(name)
        source = _asset(name)
        for imported in _IMPORT.findall(source):
            yield from _modules(imported, seen)
        yield _IMPORT.sub("", source)


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _block(kind: str, value: object) -> bytes:
    return b'<script type="application/json" data-kind="%s">%s</script>\n' % (kind.encode(), to_json(value))


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, _BATCH)):
        yield batch
