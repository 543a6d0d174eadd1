"""Taking a list of synonyms apart: ``Ader {f} [anat.]; (Blut)gefäß {n} (im Körper) /Gef./ <Gefäss>``."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ontoloc.terminology.dictionaries.articles import Form
from ontoloc.terminology.dictionaries.tags import grammar, is_marked

_ROUND = r"\((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\)"
_ABBREVIATION = r"/(?<=\s/)[^/\s][^/]*+(?<!\s)/(?=$|[\s;,])"
_MARKS = re.compile(rf"(\{{[^{{}}]*+\}}|\[[^\[\]]*+\]|<[^<>]*+>|{_ROUND}|{_ABBREVIATION}|;)")
_OBJECT = r"(?:etw|jd[mns]?|sth|sb)\.(?:['’]s)?"
_PLACEHOLDER = re.compile(rf"\b{_OBJECT}(?:/{_OBJECT})*+/?|\beiner Sache\b")
_ARTICLE = re.compile(r"^(?:the |(?:der|die|das) (?=[A-ZÄÖÜ]))(?=\S+$)")
_FORMULA = re.compile(r"[IVX]+|.*\d.*")
_CHOICE = re.compile(r"(?<!\S)[^\W\d]{3,}+(?: ?/ ?[^\W\d]{3,}+)++(?!\S)")


class Side(NamedTuple):
    """What one language says in an article."""

    forms: list[Form]
    notes: list[str]  # explanations in this language
    tags: list[str]
    running_text: str


@dataclass(slots=True)
class _Draft:
    short: str = ""
    long: str = ""  # with the optional parts that stand in round brackets
    pending: str = ""  # optional words, unless nothing follows them: then they explain
    grammar: str = ""
    tags: list[str] = field(default_factory=list)
    variants: list[str] = field(default_factory=list)

    def add_text(self, text: str) -> None:
        if self.pending and not text.isspace():
            self.long, self.pending = self.long + self.pending, ""
        self.short += text
        self.long += text

    def add_brackets(self, inner: str, following: str, notes: list[str]) -> None:
        if not (self.short[-1:].isalnum() or following[:1].isalnum()):
            notes.append(inner)
            self.pending = inner + " "
        elif _FORMULA.fullmatch(inner):  # iron(III) oxide
            self.add_text(f"({inner})")
        else:  # pal(a)eontology
            self.long += inner

    def form(self) -> Form:
        written = _clean(self.short)
        text = _ARTICLE.sub("", written)
        others = {written, written.removeprefix("the "), *self.variants}
        if self.long != self.short:
            others.add(_clean(self.long))
        # A capital that only followed an optional part, as in (Blut)gefäß, belongs to the short form too.
        if text[:1].islower() and self.long.lstrip()[:1].isupper() and grammar(self.grammar)[0] == "noun":
            text = text if " " in text else text[0].upper() + text[1:]
        marked = bool(self.tags) and is_marked(self.tags)
        return Form(text, *grammar(self.grammar), marked, sorted(others - {text, ""}))


def parse_side(text: str) -> Side:
    drafts = [_Draft()]
    notes: list[str] = []
    pieces = _MARKS.split(text)
    for index, piece in enumerate(pieces):
        draft = drafts[-1]
        if index % 2 == 0:
            if piece:
                draft.add_text(piece)
        elif piece == ";":
            drafts.append(_Draft())
        elif piece[0] == "{":
            draft.grammar += " " + piece[1:-1]
        elif piece[0] == "[":
            draft.tags.append(piece[1:-1])
        elif piece[0] == "(":
            draft.add_brackets(piece[1:-1], pieces[index + 1], notes)
        else:
            draft.variants += map(str.strip, piece[1:-1].split(";"))
    forms = [draft.form() for draft in drafts]
    notes = [_clean(_MARKS.sub(lambda mark: ";" if mark[0] == ";" else " ", note)) for note in notes]
    running = [form.text for form in forms] + notes
    # "Maschinen…" is the start of a compound, and no wording of its own.
    forms = [form for form in forms if form.text and "…" not in form.text]
    return Side(forms, notes, [tag for draft in drafts for tag in draft.tags], " ".join(running))


def choices(form: Form) -> list[Form]:
    """``marine/maritime law`` as two forms."""
    found = _CHOICE.search(form.text)
    if not found or form.text.count("/") != found[0].count("/"):
        return [form]
    before, after = form.text[: found.start()], form.text[found.end() :]
    return [form._replace(text=before + word.strip() + after) for word in found[0].split("/")]


def _clean(text: str) -> str:
    if "." in text or "Sache" in text:
        text = _PLACEHOLDER.sub("", text)
    return " ".join(text.split()).replace(" ,", ",").strip(", ")
