"""FreeDict as Debian installs it: ``freedict-eng-fra.index`` beside ``freedict-eng-fra.dict.dz``."""

import gzip
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits

from ontoloc import limits
from ontoloc.errors import InputError
from ontoloc.files import reading
from ontoloc.terminology.dictionaries.articles import Article, is_reversed, languages_in_name
from ontoloc.terminology.dictionaries.notation import parse_side
from ontoloc.terminology.dictionaries.pairing import article

_SUFFIXES = (".index", ".dict.dz", ".dict")
_DIGITS = {digit: value for value, digit in enumerate(ascii_uppercase + ascii_lowercase + digits + "+/")}
_SOUND = re.compile(r" /[^/\s][^/]*+/(?=$|[\s,)])")
_NUMBER = re.compile(r"\d+\. ")
_GRAMMAR = re.compile(r"<([^<>]*+)>")
# An abbreviation is glued to its word or tag, and followed by its sound: "Abfahrt <fem>Abf.,  /ˈabf/ ".
_ABBREVIATION = re.compile(r"(?:(?<=[>\]])|(?<=[a-zäöüß])(?=[A-ZÄÖÜ]))[^,<>\[\]]*+,  /[^/]*+/ ?")
_COMMA = re.compile(r"(\([^()]*+\)|\{[^{}]*+\}|\[[^\[\]]*+\])|, ")
_HEADWORD_TAGS = re.compile(r"(?: +\[[^\[\]]*+\])++")


def files(path: Path) -> list[Path]:
    """The index and the text of the dictionary that ``path`` is one of; nothing for another format."""
    for suffix in _SUFFIXES:
        if path.name.endswith(suffix):
            index, packed, plain = (path.with_name(path.name.removesuffix(suffix) + end) for end in _SUFFIXES)
            return [index, path if path != index else plain if plain.exists() else packed]
    return []


def read(path: Path, source: str, target: str) -> Iterator[Article]:
    languages = languages_in_name(path)
    if not languages:
        raise InputError(path, "does not say its languages: name it after them, as in freedict-eng-fra.index")
    reverse = is_reversed(path, languages, source, target)
    index, text = files(path)
    spans = _spans(index)
    try:
        with reading(text), gzip.open(text) if text.suffix == ".dz" else text.open("rb") as file:
            for start, length in spans:
                file.seek(start)
                if len(entry := file.read(length)) < length:
                    raise EOFError("it is shorter than its index says")
                yield from parse_entry(entry.decode(), reverse)
    except (EOFError, zlib.error, UnicodeError) as error:
        raise InputError(text, f"is damaged: {error}") from error


def parse_entry(entry: str, reverse: bool) -> Iterator[Article]:
    """A headword line, then a line per sense. Examples, synonyms and notes are indented below."""
    head, *lines = entry.split("\n")
    # <n> on a headword is a noun, not a neuter; what follows in brackets is inflected or abbreviated.
    headword = _SOUND.split(head, 1)[0].partition("<")[0]
    headword += "".join(f" {{{note}}}" for note in _GRAMMAR.findall(head.replace("<n>", "<noun>")))
    senses, synonyms, examples = [], [], []
    for line in lines:
        if line.lstrip().startswith(("Synonym:", "Synonyms:")):
            synonyms += re.findall(r"\{([^{}]*+)\}", line)
        elif line.startswith(" ") and line.lstrip().startswith('"'):
            examples.append(line.partition('"  - ')[0 if reverse else 2])
        elif line[:1].strip() or line.startswith(" ["):
            senses.append(line)
    for line in senses:
        prefix = _HEADWORD_TAGS.match(line) or _NUMBER.match(line)
        tags = prefix[0] if prefix and line[0] == " " else ""
        sides = parse_side(headword + tags), parse_side(_as_ding(line[prefix.end() if prefix else 0 :]))
        found = article(sides[1], sides[0]) if reverse else article(*sides, synonyms)
        yield found._replace(running_text=" ".join([found.running_text, *examples]))
        examples = []


def _as_ding(line: str) -> str:
    line = _SOUND.sub("", _ABBREVIATION.sub("", line)) if "/" in line else line
    line = _GRAMMAR.sub(r"{\1}", line.replace("<n>", "<noun>").replace("<n, ", "<noun, "))
    return _COMMA.sub(lambda found: found[1] or ";", line)


def _spans(index: Path) -> list[tuple[int, int]]:
    """Where the entries are, in the order of the text and without overlap, so that it is unpacked once."""
    spans = set()
    with reading(index), index.open(encoding="utf-8", errors="replace") as lines:
        for number, line in enumerate(lines, 1):
            if line.strip() and not line.startswith(("00database", "00-database")):
                try:
                    start, length = map(_number, line.rstrip("\n").split("\t")[1:3])
                except (KeyError, ValueError) as error:
                    raise InputError(index, "is not a line of a dictd index", number) from error
                if start + length > limits.UNPACKED_BYTES:
                    raise InputError(index, "points far beyond the end of any dictionary", number)
                spans.add((start, length))
    ordered: list[tuple[int, int]] = []
    for start, length in sorted(spans):
        if ordered and start < sum(ordered[-1]):
            raise InputError(index, "is damaged: its entries overlap")
        ordered.append((start, length))
    return ordered


def _number(text: str) -> int:
    value = 0
    for digit in text:
        value = value * 64 + _DIGITS[digit]
    return value
