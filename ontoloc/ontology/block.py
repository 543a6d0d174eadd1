"""The marked block that holds the new statements."""

import hashlib
import re
from collections.abc import Iterable
from typing import NamedTuple

END = "ontoloc: end"
_BEGIN = re.compile(rb"ontoloc: begin ([\w,-]+) input=([0-9a-f]{16})(?: stamp=([\w.:+=/-]*[\w=]))?")


class Block(NamedTuple):
    start: int  # offsets of whole lines
    end: int
    languages: tuple[str, ...]
    digest: str  # of the text around the block when it was written
    stamp: str

    def cut_from(self, text: bytes) -> bytes:
        view = memoryview(text)
        return b"".join((view[: self.start], view[self.end :]))


def begin(languages: Iterable[str], around: str, stamp: str) -> str:
    return f"ontoloc: begin {','.join(languages)} input={around}" + (f" stamp={stamp}" if stamp else "")


def digest(*parts: bytes) -> str:
    """Line ends do not count, because git converts them."""
    hashed = hashlib.sha256()
    for part in parts:
        hashed.update(part.replace(b"\r", b"") if b"\r" in part else part)
    return hashed.hexdigest()[:16]


def find_block(text: bytes, comment: str) -> Block | None:
    """The last block. ``comment`` is the syntax's pattern for a marker's line."""
    opening, closing = (part.encode() for part in comment.split("%s"))
    last = opening + END.encode() + closing
    place = len(text)
    while (place := text.rfind(opening + b"ontoloc: begin ", 0, place)) >= 0:
        begun = _BEGIN.match(text, place + len(opening))
        if begun and text[place - 1 : place] in (b"\n", b"\r"):
            ended = re.compile(rb"[\r\n]" + re.escape(last) + rb"(?:\r\n|\n|\r|\Z)").search(text, place)
            if ended is None:
                return None
            languages, around, stamp = (part.decode() for part in begun.groups(b""))
            return Block(place, ended.end(), tuple(languages.split(",")), around, stamp)
    return None
