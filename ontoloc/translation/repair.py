"""Mending what a model that was trained on sentences does to a label."""

import re
from collections.abc import Callable

from ontoloc.nmt.tokenizer import UNKNOWN_MARK
from ontoloc.translation.grammar import Grammar
from ontoloc.translation.knowledge import Knowledge
from ontoloc.translation.words import WORD, capitalised, decapitalised

LOST_CAPITAL = re.compile(rf"(?<![^\W\d_]){UNKNOWN_MARK}([^\W\d_A-Z]+)")
_FIRST_WORD = re.compile(rf"(\w+['’]|\w+ )([\w{UNKNOWN_MARK}]+)(.*)", re.DOTALL)
_CODE_AND_NOUN = re.compile(r"^([A-Z]{2,}|[A-Z][A-Za-z]*\d[\w+]*) ([^\W\d_a-zäöü][^\W\d_A-Z]{3,})$")
_PLAIN = re.compile(r"[A-Za-z0-9 ,-]*")
_FINAL_STOP = re.compile(r"\s*[.:;,!?。！？]+$")


def restore_characters(text: str, source: str, copied: Callable[[str], str]) -> str:
    """Put back the source's characters that the model cannot write (``α``), or writes plainly (``m³``)."""
    if _PLAIN.fullmatch(source) or copied(source) == source:
        return text
    lost = []
    for word in re.findall(r"\w+|[^\w\s]+", source):
        copy = copied(word)
        if copy == word:
            continue
        if copy.strip(UNKNOWN_MARK) and (found := re.search(re.escape(copy), text, re.IGNORECASE)):
            text = text[: found.start()] + word + text[found.end() :]
        else:
            lost += _unwritable_runs(word, copied)
    marks = [mark.start() for mark in re.finditer(UNKNOWN_MARK, text)]
    if len(marks) > len(lost):
        marks = [at for at in marks if not LOST_CAPITAL.match(text, at)]
    if len(marks) == len(lost):
        for at, run in zip(reversed(marks), reversed(lost), strict=True):
            text = text[:at] + run + text[at + 1 :]
    return text


def restore_letters(text: str, grammar: Grammar) -> str:
    """Put back a letter of the target language that the model cannot write, as in ``thyroïde``."""
    for before, letter, after in grammar.rare_letters if UNKNOWN_MARK in text else ():
        text = re.sub(f"(?<={before}){UNKNOWN_MARK}(?={after})", letter, text)
    return text


def without_stop(text: str, source: str, grammar: Grammar) -> str:
    """Drop a dash before or a stop after, where the source has none. ``z. B.`` keeps its stop."""
    if source[:1].isalnum():
        text = text.lstrip("-–•.,:; ")
    if _FINAL_STOP.search(source) or re.search(r"\b[^\W\d]{1,2}\.\s?[^\W\d]{1,2}\.$", text):
        return text
    if text.endswith(".") and re.fullmatch(grammar.abbreviations, text[:-1].rpartition(" ")[2]):
        return text
    return _FINAL_STOP.sub("", text)


def without_article(text: str, source: str, source_grammar: Grammar, grammar: Grammar) -> str:
    """``Der soziale Wandel`` becomes ``Sozialer Wandel``, unless the source begins with an article too."""
    match = _FIRST_WORD.match(text)
    if not match or (article := match[1].strip().lower()) not in grammar.articles:
        return text
    first = source.partition(" ")[0].lower()
    if source_grammar.is_little(first) or first in (article, "one") or first.startswith(("l'", "l’")):
        return text
    word = match[2]
    if grammar.capital_nouns and word.islower() and word.endswith("e") and match[3]:
        word += grammar.articles[article]
    return (capitalised(word) if text[0].isupper() else word) + match[3]


def with_hyphen(text: str, grammar: Grammar) -> str:
    """Where nouns compound, a code or acronym is tied to its noun: ``DNA Reparatur`` is ``DNA-Reparatur``."""
    return _CODE_AND_NOUN.sub(r"\1-\2", text) if grammar.compounds else text


def with_capitals(text: str, source: str, knowledge: Knowledge) -> str:
    """Begin as this vocabulary's translations do, or else as the source does, if the language allows."""
    grammar, habit = knowledge.grammar, knowledge.memory.capital_habit(source)
    if habit is None and knowledge.source_grammar.capital_nouns:
        return text  # the source's capital is grammar, and no house style
    words = WORD.findall(text)
    if not words or not text[0].isalpha() or not words[0][1:].islower():
        return text  # "pH", "EU", "3D"
    if habit or (habit is None and source[:1].isupper()):
        return capitalised(text)
    if grammar.capital_nouns and text == source and len(words) == 1:
        return capitalised(text)  # a loanword
    if not (source[1:] if habit is False else source).islower():
        return text  # a name may have moved to the front
    if not grammar.capital_nouns:
        return text if source[:1].isupper() and words[0][:3] == source[:3] else decapitalised(text)
    return decapitalised(text) if _begins_with_adjective(text, grammar) else text


def regional(text: str, language: str) -> str:
    """Switzerland and Liechtenstein write no ß, and models write German as in Germany."""
    return text.replace("ß", "ss") if language in ("de-CH", "de-LI") else text


def _begins_with_adjective(text: str, grammar: Grammar) -> bool:
    first, *rest = text.split()
    for word in rest:
        if word[0].isupper():
            return first.isalpha() and first.endswith(grammar.adjective_endings)
        if grammar.is_little(word) or not word.endswith(grammar.adjective_endings):
            break
    return False


def _unwritable_runs(word: str, copied: Callable[[str], str]) -> list[str]:
    """The model has one unknown token for each run of characters that it lacks."""
    spaced = "".join(character if UNKNOWN_MARK in copied(character) else " " for character in word)
    return spaced.split()
