"""The columns that a caller wants, and which headings stand for them."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

from ontoloc.languages import primary


class Column(NamedTuple):
    """Headings match in any letter case, and a space, hyphen or underscore is all the same."""

    name: str
    aliases: tuple[str, ...] = ()  # tried after the name, in this order; * and ? are wildcards
    required: bool = True


def language_column(name: str, language: str) -> Column:
    """The column headed by a language's tag or name (de, de-DE, label@de, German, Deutsch) or by ``name``."""
    base = primary(language)
    names = [title for title, code in _language_names(base).items() if code == base]
    regional = [f"{base}-??", f"{base}-???", f"{base}-????"] if language == base else []
    marked = [
        form.format(tag) for tag in (language, base) for form in ("*@{}", "* ({})", "label {}", "term {}")
    ]
    return Column(name, (language, base, *names, *regional, *marked, *(f"{title} (*)" for title in names)))


def heading_language(heading: str) -> str | None:
    """The language that a heading names, by a two-letter tag or in English."""
    names = _language_names("en")
    tag = re.fullmatch(r"([a-z]{2})(?: [a-z]{2})?", _fold(heading))
    return tag[1] if tag and tag[1] in names.values() else names.get(_fold(heading))


def positions(column: Column, headings: Sequence[str]) -> list[int]:
    """Where the column is; several places if the headings leave that open."""
    folded = [_fold(heading) for heading in headings]
    for alias in map(_fold, (column.name, *column.aliases)):
        if found := [index for index, heading in enumerate(folded) if fnmatchcase(heading, alias)]:
            return found
    return []


def _fold(heading: str) -> str:
    return re.sub(r"[\s_-]+", " ", heading).strip().casefold()


@cache
def _language_names(language: str) -> dict[str, str]:
    """Names of languages in English and in ``language``, with their codes."""
    from babel import localedata

    return {
        _fold(title): code
        for locale in filter(localedata.exists, ("en", language))
        for code, title in localedata.load(locale)["languages"].items()
        if len(code) == 2 or code == language
    }
