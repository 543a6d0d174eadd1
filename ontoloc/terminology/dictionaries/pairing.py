"""Joining the two sides of a dictionary line into an article."""

import re
from collections.abc import Sequence

from ontoloc.terminology.dictionaries.articles import Article, Form
from ontoloc.terminology.dictionaries.notation import Side, choices
from ontoloc.terminology.dictionaries.tags import subjects

_INFINITIVE = re.compile(r"(?:^| )[a-zäöüß]+[elr]n$")


def context(source: Side, target: Side) -> list[str]:
    return [*source.notes, *subjects(source.tags + target.tags)]


def article(
    source: Side, target: Side, inherited: Sequence[str] = (), part: int = 0, parts: int = 1
) -> Article:
    """``inherited`` is what the headword says about a sub-entry."""
    sources, targets = _wordings(source.forms, target.forms), _wordings(target.forms, source.forms)
    gloss = "; ".join(filter(None, dict.fromkeys([*context(source, target), *inherited])))
    return Article(sources, targets, gloss, part, parts, target.running_text)


def _wordings(forms: Sequence[Form], others: Sequence[Form]) -> list[Form]:
    """One side's forms, with the grammar that is noted only once, or only in the other language."""
    both = [*forms, *others]
    word_class = next((form.word_class for form in both if form.word_class), "")
    noted = [form for form in forms if form.word_class] or [form for form in others if form.word_class]
    plural = bool(noted) and all(form.plural for form in noted)
    is_verb = word_class == "verb" or (not word_class and _reads_as_verb(both))
    wordings = []
    for form in forms:
        text = form.text
        if text[-1] in ".!?" and text[0].isupper() and text.count(" ") > 1 and not form.word_class:
            continue  # an example sentence
        if is_verb and text.startswith("to "):
            text = text[3:]
        kind = form.word_class or ("verb" if is_verb else word_class)
        form = Form(text, kind, form.plural if form.word_class else plural, form.marked, form.variants)
        # A slash on both sides is part of the term, as in "input/output unit".
        wordings += choices(form) if "/" in text and not any("/" in o.text for o in others) else [form]
    return wordings


def _reads_as_verb(forms: Sequence[Form]) -> bool:
    return any(f.text.startswith("to ") for f in forms) and any(_INFINITIVE.search(f.text) for f in forms)
