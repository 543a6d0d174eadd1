"""FreeDict's sources, in TEI."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from ontoloc.errors import InputError
from ontoloc.terminology.dictionaries.articles import Article, is_reversed, languages_in_name
from ontoloc.terminology.dictionaries.notation import Side, parse_side
from ontoloc.terminology.dictionaries.pairing import article
from ontoloc.terminology.markup import elements, text_of


def read(path: Path, source: str, target: str) -> Iterator[Article]:
    languages = languages_in_name(path)
    if not languages:
        raise InputError(path, "does not say its languages: name it after them, as in eng-fra.tei")
    reverse = is_reversed(path, languages, source, target)
    for entry, _ in elements(path, ["entry"]):
        for sense in entry.iter("sense"):
            cited = [cit for cit in sense.iterfind("cit") if cit.get("type") in ("trans", "translation")]
            if not cited:
                continue
            head = _side([entry], "form/orth")
            head.tags.extend(map(text_of, sense.iterfind("usg")))
            head.notes.extend(text_of(note).strip() for note in sense.iter("def"))
            translation = _side(cited, "quote")
            found = article(translation, head) if reverse else article(head, translation)
            examples = sense.iterfind("cit[@type='example']/" + ("quote" if reverse else "cit/quote"))
            yield found._replace(running_text=" ".join([found.running_text, *map(text_of, examples)]))


def _side(holders: list[Element], wording: str) -> Side:
    written = []
    for holder in holders:
        marks = [*holder.iterfind("gramGrp/*"), *holder.iterfind("form/gramGrp/*"), *holder.iterfind("gen")]
        grammar = " ".join("noun" if (m.tag, m.text) == ("pos", "n") else text_of(m) for m in marks)
        tags = "".join(f" [{text_of(usage)}]" for usage in holder.iterfind("usg"))
        written += [f"{text_of(text)} {{{grammar}}}{tags}" for text in holder.iterfind(wording)]
    return parse_side("; ".join(written))
