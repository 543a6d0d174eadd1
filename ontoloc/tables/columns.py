"""The columns that a caller wants, and which headings stand for them."""

import re
from collections.abc import Sequence
from fnmatch import translate
from functools import cache
from typing import NamedTuple

from ontoloc.languages import primary


class Column(NamedTuple):
    """Headings match in any letter case, and a space, hyphen or underscore is all the same."""

    name: str
    aliases: tuple[str, ...] = ()  # tried in order, after the name unless it is among them; * and ? are wild
    required: bool = True


def language_column(name: str, language: str, *spoken: str) -> Column:
    """The column headed by a language's tag or name: de, de-DE, label@de, German, Deutsch.

    The name may also be in one of the ``spoken`` languages. A column headed ``name`` is the last resort,
    since a glossary's "Source" may hold citations.
    """
    base = primary(language)
    locales = dict.fromkeys(("en", base, *map(primary, spoken)))
    names = [title for locale in locales if (title := _language_names(locale).get(base))]
    regional = [f"{base}-??", f"{base}-???", f"{base}-????"] if language == base else []
    forms = ("*@{}", "* ({})", "label {}", "term {}", "preflabel {}")
    marked = [form.format(tag) for tag in (language, base, *names) for form in forms]
    qualified = [f"{title} (*)" for title in names]
    return Column(name, (language, base, *names, *regional, *marked, *qualified, name))


def heading_language(heading: str) -> str | None:
    """The language that a heading names, by a two-letter tag or in English."""
    names, heading = _language_names("en"), _fold(heading)
    if tag := re.fullmatch(r"([a-z]{2})(?: [a-z]{2})?", heading):
        return tag[1] if tag[1] in names else None
    return next((code for code, title in names.items() if len(code) == 2 and title == heading), None)


def positions(column: Column, headings: Sequence[str]) -> list[int]:
    """Where the column is; several places if the headings leave that open."""
    folded = [_fold(heading) for heading in headings]
    for pattern in _patterns(column):
        if found := [index for index, heading in enumerate(folded) if pattern.match(heading)]:
            return found
    return []


@cache
def _patterns(column: Column) -> list[re.Pattern[str]]:
    aliases = column.aliases if column.name in column.aliases else (column.name, *column.aliases)
    return [re.compile(translate(alias)) for alias in dict.fromkeys(map(_fold, aliases))]


def _fold(heading: str) -> str:
    # A byte-order mark ends up inside a file when files are joined, or when a tool quotes it.
    return " ".join(heading.replace("_", " ").replace("-", " ").replace("\ufeff", "").split()).casefold()


@cache
def _language_names(locale: str) -> dict[str, str]:
    """By code, what the language ``locale`` calls each language."""
    from babel import localedata

    names = localedata.load(locale)["languages"] if localedata.exists(locale) else {}
    return {code: _fold(title) for code, title in names.items()}
