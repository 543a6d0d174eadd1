"""The marked block that holds the new statements."""

import hashlib
import re
from collections.abc import Iterable
from typing import NamedTuple

END = "ontoloc: end"
_BEGIN = re.compile(rb"ontoloc: begin ([\w,-]+) input=([0-9a-f]{16})(?: stamp=([\w.:+=/-]*[\w=]))?")
_REST_OF_LINE = re.compile(rb"[ \t]*(?:\r\n|\n|\r|\Z)")
_STRING_OR_IRI = re.compile(rb'"(?:[^"\\]++|\\.)*+"|<[^>]*+>', re.DOTALL)


class Block(NamedTuple):
    start: int  # offsets of whole lines
    end: int
    languages: tuple[str, ...]
    digest: str  # of the text around the block when it was written
    stamp: str

    def has_comments(self, text: bytes, comment: str) -> bool:
        """Whether someone has written a comment between the markers."""
        opening = comment.partition("%s")[0].strip().encode()
        lines = text[self.start : self.end]
        if opening == b"#":
            lines = _STRING_OR_IRI.sub(b"", lines)
        return lines.count(opening) > 2

    def cut_from(self, text: bytes) -> bytes:
        view = memoryview(text)
        return b"".join((view[: self.start], view[self.end :]))


def begin(languages: Iterable[str], around: str, stamp: str) -> str:
    marker = f"ontoloc: begin {','.join(languages) or '-'} input={around}"
    return f"{marker} stamp={stamp}" if stamp else marker


def digest(*parts: bytes) -> str:
    """Line ends and the blanks before them do not count: git converts the one, and editors trim the other."""
    hashed = hashlib.sha256()
    for part in parts:
        if b"\r" in part or b" \n" in part or b"\t\n" in part:
            part = b"\n".join(map(bytes.rstrip, part.splitlines()))
        hashed.update(part.rstrip())
    return hashed.hexdigest()[:16]


def find_block(text: bytes, comment: str) -> Block | None:
    """The last block. ``comment`` is the syntax's pattern for a marker's line."""
    opening, closing = (part.encode() for part in comment.split("%s"))
    last = opening + END.encode() + closing
    place = len(text)
    while (place := text.rfind(opening + b"ontoloc: begin ", 0, place)) >= 0:
        begun = _BEGIN.match(text, place + len(opening))
        if begun and text[place - 1 : place] in (b"\n", b"\r"):
            # The last end, because a label in the block may spell one too.
            ended = _REST_OF_LINE.match(text, max(text.rfind(last, place), 0) + len(last))
            if ended is None or ended.start() < begun.end():
                return None
            languages, around, stamp = (part.decode() for part in begun.groups(b""))
            return Block(place, ended.end(), tuple(languages.split(",")), around, stamp)
    return None
