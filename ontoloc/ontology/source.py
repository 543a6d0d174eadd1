"""A vocabulary file as UTF-8 text, with all that is needed to give its bytes back."""

import codecs
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from ontoloc.errors import InputError
from ontoloc.ontology.packing import unpack
from ontoloc.ontology.syntaxes import SUFFIXES, Parsed, Syntax, recognise

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.-]+)["']""")
_NEWLINE = re.compile(rb"\r\n|\n|\r")


@dataclass(frozen=True)
class Source:
    path: Path
    name: str  # of the file inside an archive, if it is one
    syntax: Syntax
    text: bytes = field(repr=False)  # UTF-8, whatever the file's encoding
    encoding: str = "utf-8"
    mark: bytes = b""  # the byte order mark
    contexts: Mapping[str, Path] = field(default_factory=dict)
    beside: tuple[tuple[str, bytes], ...] = field(default=(), repr=False)  # the archive's other files

    @property
    def newline(self) -> str:
        found = _NEWLINE.search(self.text)
        return found[0].decode() if found else "\n"

    def encode(self, text: bytes) -> bytes:
        """Text in the file's own encoding. Only XML has encodings that lack characters."""
        if self.encoding != "utf-8":
            text = text.decode().encode(self.encoding, "xmlcharrefreplace")
        return self.mark + text

    @contextmanager
    def parsing(self) -> Iterator[Parsed]:
        """The statements. Parsers stream, so their complaints come while these are in use."""
        try:
            yield self.syntax.parse(self.text, self.contexts)
        except (SyntaxError, MemoryError) as error:  # the latter for a token that fills the parser's buffer
            cause, line = self.syntax.explain(self.text, error)
            raise InputError(self.path, f"cannot be read as {self.syntax.name}: {cause}", line) from error


def load(path: Path, contexts: Mapping[str, Path]) -> Source:
    name, data, beside = unpack(path, SUFFIXES)
    mark, encoding = next((pair for pair in _MARKS if data.startswith(pair[0])), (b"", "utf-8"))
    data = data[len(mark) :]
    try:
        if not mark and (declared := _DECLARED.match(data)):
            encoding = codecs.lookup(declared[1].decode()).name
        text = _as_utf8(data, encoding)
    except LookupError as error:
        raise InputError(path, f"declares an {error}") from error
    except ValueError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(path, f"is not {encoding.upper()} text: save it in that encoding", line) from error
    if not text or text.isspace():
        raise InputError(path, "is empty")
    return Source(path, name, recognise(path, name, text), text, encoding, mark, contexts, beside)


def _as_utf8(data: bytes, encoding: str) -> bytes:
    text = data.decode(encoding)
    if encoding == "utf-8":
        return data
    if text.encode(encoding) != data:  # writing would change the input's own bytes
        raise UnicodeError(encoding)
    return text.encode()
