"""The little that ontoloc knows of each language. One that is not listed works without these aids."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ontoloc.languages import primary


@dataclass(frozen=True, eq=False)
class Grammar:
    # An article, and the letter that a following adjective gains when the article goes.
    articles: Mapping[str, str] = field(default_factory=dict)
    links: frozenset[str] = frozenset()  # prepositions and articles that join two nouns
    conjunctions: frozenset[str] = frozenset()
    # An ending, and what the dictionary form has in its place; the longer ending first.
    inflections: tuple[tuple[str, str], ...] = tuple((ending, "") for ending in "saeiouyаеиоыя")
    adjective_endings: tuple[str, ...] = ()  # only where nouns have capitals and adjectives do not
    compounds: bool = False  # it writes noun compounds as one word
    linking_s: tuple[str, ...] = ()  # endings that take an s inside a compound
    abbreviations: str = "etc"  # a regular expression for the words that keep their full stop
    # Other letters that some models lack: the pattern before, the letter, and the pattern after.
    rare_letters: tuple[tuple[str, str, str], ...] = ()
    rare_capitals: str = ""  # letters that some models can only write in lower case

    @property
    def capital_nouns(self) -> bool:
        return bool(self.adjective_endings)

    def is_little(self, word: str) -> bool:
        return word in self.links or word in self.articles or word in self.conjunctions

    def content(self, words: list[str]) -> list[str]:
        """The words that carry meaning."""
        return [word for word in words if len(word) > 2 and not self.is_little(word)]

    def bases(self, word: str) -> list[str]:
        """The dictionary forms that ``word`` could be an inflection of."""
        return [
            word[: -len(ending)] + base
            for ending, base in self.inflections
            if word.endswith(ending) and len(word) - len(ending) + len(base) >= 3
        ]

    def stem(self, word: str) -> str:
        """The part of ``word`` that its inflected forms share."""
        for ending, base in self.inflections:
            for suffix in (ending, base):
                if suffix and word.endswith(suffix) and len(word) - len(suffix) >= 4:
                    return word[: -len(suffix)]
        return word


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _articles(words: str) -> dict[str, str]:
    return dict.fromkeys(words.split(), "")


def _endings(endings: str) -> tuple[tuple[str, str], ...]:
    return tuple((ending, "") for ending in endings.split())


_GRAMMARS = {
    "en": Grammar(
        articles=_articles("the a an"),
        links=_set("of for in on to by with at from"),
        conjunctions=_set("and or"),
        inflections=(("ies", "y"), *((f"{end}es", end) for end in ("ss", "x", "ch", "sh", "o")), ("s", "")),
    ),
    "de": Grammar(
        articles={"der": "r", "die": "", "das": "s", "den": "", "ein": "", "eine": ""},
        links=_set("der des den dem von vom für im in zur zum zu an am auf bei durch mit über eines einer"),
        conjunctions=_set("und oder"),
        inflections=_endings("en es er em e n s"),
        adjective_endings=("e", "er", "es", "en"),
        compounds=True,
        linking_s=("ung", "heit", "keit", "schaft", "ion", "tät", "tum", "ling"),
        abbreviations="etc|usw|Jh|Chr|[IVX]+",
        rare_capitals="ÄÖ",
    ),
    "fr": Grammar(
        articles=_articles("le la les l' l’ un une"),
        links=_set("de du des d l à au aux en pour par sur dans avec"),
        conjunctions=_set("et ou"),
        inflections=(("aux", "al"), *_endings("es s x e")),
        rare_letters=(("gu", "ë", r"s?(?!\w)"), ("[ao]", "ë", "l"), ("[AaOou]", "ï", "[a-z]")),
        rare_capitals="ÀÂÇÈÊÎÔŒ",
    ),
    "es": Grammar(
        articles=_articles("el la los las un una"),
        links=_set("de del a al en para por con"),
        conjunctions=_set("y e o"),
        inflections=_endings("es s"),
    ),
    "it": Grammar(
        articles=_articles("il lo la i gli le l' l’ un una"),
        links=_set("di del della dei delle degli dell a in per con da"),
        conjunctions=_set("e o"),
        inflections=(("i", "o"), ("e", "a")),
    ),
    "pt": Grammar(
        articles=_articles("o a os as um uma"),
        links=_set("de do da dos das em no na para por com"),
        conjunctions=_set("e ou"),
        inflections=(("ões", "ão"), *_endings("es s")),
    ),
    "nl": Grammar(
        articles=_articles("de het een"),
        links=_set("van voor in op met de het"),
        conjunctions=_set("en of"),
        inflections=_endings("en s e"),
        compounds=True,
        linking_s=("ing", "heid", "schap", "teit"),
    ),
    "ro": Grammar(
        links=_set("de a al ale în pentru cu"),
        conjunctions=_set("și şi sau"),
        inflections=_endings("lor lui ul ii a e i"),
        rare_capitals="ÂĂȚŢ",
    ),
}
_UNLISTED = Grammar()


def grammar_of(language: str) -> Grammar:
    return _GRAMMARS.get(primary(language), _UNLISTED)
