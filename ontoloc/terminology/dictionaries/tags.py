"""The abbreviations of the Ding dictionary, which FreeDict's editions of it share."""

from collections.abc import Iterable
from functools import lru_cache

_SUBJECTS = {
    "adm": "administration",
    "agr": "agriculture farming",
    "anat": "anatomy",
    "arch": "architecture",
    "art": "art",
    "astrol": "astrology",
    "astron": "astronomy",
    "auto": "automobile vehicle",
    "aviat": "aviation aircraft",
    "biochem": "biochemistry",
    "biol": "biology",
    "bot": "botany plant",
    "chem": "chemistry",
    "comp": "computing computer",
    "constr": "construction building",
    "cook": "cooking food",
    "econ": "economics economy business",
    "electr": "electrical electronics",
    "envir": "environment ecology",
    "fin": "finance",
    "geogr": "geography",
    "geol": "geology",
    "hist": "history",
    "jur": "law legal",
    "ling": "linguistics language",
    "lit": "literature",
    "mach": "machinery",
    "math": "mathematics",
    "med": "medicine medical",
    "meteo": "meteorology weather",
    "mil": "military",
    "min": "mining mineralogy",
    "mus": "music",
    "myc": "mycology fungi",
    "naut": "shipping nautical",
    "ornith": "ornithology bird",
    "pharm": "pharmacy drug",
    "phil": "philosophy",
    "photo": "photography",
    "phys": "physics",
    "pol": "politics",
    "print": "printing",
    "psych": "psychology",
    "relig": "religion",
    "school": "school education",
    "sci": "science",
    "soc": "sociology society social",
    "sport": "sport",
    "statist": "statistics",
    "stud": "university education",
    "techn": "technology engineering",
    "telco": "telecommunications",
    "textil": "textiles",
    "transp": "transport",
    "zool": "zoology animal",
}
# The standard varieties, and notes on grammar. Any other tag restricts where a wording may be used.
_NEUTRAL = {"br", "am", "ebr", "eam", "dt", "tm", "mass noun", "plural noun", "kein plural"}

_CLASSES = {
    **dict.fromkeys(("m", "f", "n", "pl", "masc", "fem", "neut", "noun"), "noun"),
    **dict.fromkeys(("v", "vt", "vi", "vr", "verb"), "verb"),
    **dict.fromkeys(("adj", "adjective"), "adjective"),
}


def subjects(tags: Iterable[str]) -> list[str]:
    """The subject fields among the tags, in English words."""
    return [subject for tag in tags if (subject := _SUBJECTS.get(_bare(tag)))]


def is_marked(tags: Iterable[str]) -> bool:
    """Whether a tag says colloquial, regional, dated, figurative or the like."""
    return any(tag not in _SUBJECTS and tag not in _NEUTRAL for tag in map(_bare, tags))


@lru_cache(maxsize=1024)
def grammar(note: str) -> tuple[str, bool]:
    """Word class and plural from a note such as ``m,n`` or ``v, trans``."""
    marks = note.replace(",", " ").split()
    word_class = next((_CLASSES[mark] for mark in marks if mark in _CLASSES), "")
    return word_class, "pl" in marks


def _bare(tag: str) -> str:
    return tag.rstrip(".").lower()
