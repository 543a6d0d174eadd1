"""A small thesaurus with a ledger, and a person at the keyboard."""

import re

from ontoloc.concepts import Concept, Label, Role, Vocabulary
from ontoloc.ledger import Key, Row, State
from ontoloc.proposals import Flag
from ontoloc.review import Change, Overview

SKOS = "http://www.w3.org/2004/02/skos/core#"
PREF, ALT = SKOS + "prefLabel", SKOS + "altLabel"
EX = "http://example.org/river/"
AWKWARD = (
    "</script><script>document.title = 'run'</script>",
    "<!-- <script>",
    '<img src=x onerror="document.title=1">',
    "=1+1",
    "NA",
    "007",
    "tab\there",
    "line\nbreak",
    "$policy ${x} \\u003c \u2028 end",
    "نهر (2)",
)


def concept(name, source, *labels, parents=()):
    preferred = Label(PREF, source, "en", Role.PREFERRED)
    return Concept(EX + name, (preferred, *labels), tuple(EX + parent for parent in parents))


def vocabulary_of(*concepts):
    return Vocabulary({one.iri: one for one in concepts})


def row(name, source, text, confidence=0.5, predicate=PREF, **more):
    key = Key(EX + name, predicate, source, "de")
    return Row(key, "en", text, confidence=confidence, translator="some/model", **more)


VOCABULARY = vocabulary_of(
    concept("water", "water", Label(PREF, "Wasser", "de", Role.PREFERRED)),
    concept("river", "river", Label(ALT, "stream", "en", Role.SYNONYM), parents=["water"]),
    concept(
        "bank",
        "steep bank",
        Label(SKOS + "definition", "Land beside a river.", "en", Role.NOTE),
        parents=["river"],
    ),
    concept("flat", "flat bank", parents=["river"]),
    concept("lake", "lake", parents=["water"]),
    concept("soil", "soil", parents=["clay"]),
    concept("clay", "clay", parents=["soil"]),
)
BANK = row(
    "bank",
    "steep bank",
    "steile Bank",
    0.15,
    alternatives=("steiles Ufer", "Steilufer"),
    flags=(Flag.INCONSISTENT,),
    reason="model",
    model_score=-1.25,
    fusion_score=0.81,
    without_fusion="Steilufer",
)
LAKE = row("lake", "lake", "Seen", 0.25, previous="Seeufer", rejected=("Lake",))
FLAT = row("flat", "flat bank", "flache Bank", 0.35)
STREAM = row("river", "stream", "Strom", 0.55, ALT)
RIVER = row("river", "river", "Fluss", 0.95)
CLAY = row("clay", "clay", "", None, state=State.UNTRANSLATED, reason="no sound candidate")
SOIL = row("soil", "soil", "Boden", 0.05, state=State.APPROVED)
ROWS = (RIVER, SOIL, CLAY, FLAT, BANK, STREAM, LAKE)
OVERVIEW = Overview(
    "river.ttl",
    "en",
    "de",
    "some/model",
    changes={BANK.key: Change.ADDED, FLAT.key: Change.ADDED, LAKE.key: Change.CHANGED},
    apply_command="ontoloc apply river.ttl --to de",
)


class Tab:
    """Acts by keyboard alone."""

    def __init__(self, page, folder):
        self.page = page
        self.folder = folder

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def enter(self, key, text):
        """Open a field with its key, replace what it holds, and press Enter."""
        self.press(key)
        self.page.keyboard.insert_text(text)
        self.press("Enter")

    def text(self, selector):
        return re.sub("[\u2068\u2069]", "", self[selector].inner_text())

    def sources(self):
        return self["#list .source"].all_text_contents()

    def states(self):
        return self["#list .mark"].all_text_contents()

    def shows(self, selector, text):
        self.page.locator(selector, has_text=re.compile(text)).wait_for(state="attached")

    def saved(self):
        self.shows("#saving", "^Saved$")

    def download(self, tabs=1):
        """The dialog's first button gives the decisions, and its second the glossary."""
        with self.page.expect_download() as download:
            self.press("d", *["Tab"] * tabs, "Enter")
        path = self.folder / download.value.suggested_filename
        download.value.save_as(path)
        return path
