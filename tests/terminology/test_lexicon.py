import gzip
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from string import ascii_lowercase, ascii_uppercase, digits

import pytest

from ontoloc.errors import InputError
from ontoloc.progress import Observer
from ontoloc.terminology import Lexicon, Sense
from ontoloc.terminology.dictionaries.dictd import parse_entry

DING = """# A dictionary written for these tests
Kahn {m} [ugs.]; Schiff {n} (groß; schwer) [naut.] | Kähne {pl}; Schiffe {pl} | Das Schiff liegt fest. \
:: craft; vessel (afloat; large) | crafts; vessels | The vessel is moored.
Gefäß {n} [anat.] :: vessel
etw. vertäuen; jdn./etw. festmachen {vt} :: to moor sth. {moored; moored}
seetüchtig; hochseefest {adj}; See… :: sea-going <seagoing>
Hafenamt {n} /H. A.; HA/ :: harbour office [Br.] /HO/; harbor office [Am.]
(Schiffs)schraube {f} :: (screw) propeller(s)
Eisen(III)-oxid {n} :: iron(III) oxide
Seerecht {n} :: marine/maritime law
Ein/Aus-Schalter {m} :: input/output switch
die Reichen {pl} :: the rich [coll.]
"""
DICTD = [
    "00-database-info\nNot an entry\n",
    'vessel /vˈɛsəl/\nSchiff <neut>, Kahn <masc> [ugs.] [naut.]\n   "a vessel"  - ein Dampfer\n'
    "   Synonyms: {craft}\n\n see: {vessels}\n",
    "harbour office /hˈɑː/ (HO /hˈəʊ/)\n [Br.] Hafenamt <neut>HA,  /hˈɑː/ , HafenbüroHB,  /hˈɑː/\n",
    "light /lait/ <n>\n1. Licht\n2. Feuer (Küste, Hafen)\n",
]
TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><entry>
<form><orth>vessel</orth></form><gramGrp><pos>n</pos></gramGrp>
<sense><usg type="dom">naut.</usg>
<cit type="trans"><quote>Schiff</quote><gramGrp><gen>neut</gen></gramGrp></cit>
<cit type="example"><quote>a vessel</quote><cit type="trans"><quote>ein Dampfer</quote></cit></cit></sense>
<sense><cit type="trans"><quote>Gefäß</quote></cit><sense><def>tube in the body</def></sense></sense>
</entry></body></text></TEI>"""


class Builds(Observer):
    count = 0

    @contextmanager
    def task(self, description, total=None):
        self.count += 1
        yield lambda done: None


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    folder = tmp_path / "a cache #1%20"
    monkeypatch.setenv("ONTOLOC_CACHE", str(folder))
    return folder


@pytest.fixture
def ding(saved):
    return Lexicon.open([saved("de-en", DING)], "en", "de")


@pytest.fixture
def dictd(tmp_path):
    def number(value):
        return "".join((ascii_uppercase + ascii_lowercase + digits + "+/")[d] for d in divmod(value, 64))

    text, index = b"", ""
    for entry in DICTD:
        index += f"{entry.split()[0]}\t{number(len(text))}\t{number(len(entry.encode()))}\n"
        text += entry.encode()
    (tmp_path / "freedict-eng-deu.index").write_text(index, "utf-8")
    (tmp_path / "freedict-eng-deu.dict.dz").write_bytes(gzip.compress(text))
    return tmp_path / "freedict-eng-deu.dict.dz"


def targets(lexicon, text):
    return [sense.target for sense in lexicon.senses(text)]


def test_senses_carry_all_that_the_line_says(ding):
    gloss = "afloat; large; shipping nautical; craft"
    assert ding.senses("VESSEL") == [
        Sense("Kahn", gloss, "noun", False, True, 0, 3, 0, 1),
        Sense("Schiff", gloss, "noun", False, False, 0, 3, 1, 1),
        Sense("Gefäß", "anatomy", "noun"),
    ]
    plural = ding.senses("vessels")[1]
    assert (plural.target, plural.plural, plural.part) == ("Schiffe", True, 1)
    assert "shipping" in plural.gloss


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("moor", ["vertäuen", "festmachen"]),
        ("sea going", ["seetüchtig", "hochseefest"]),
        ("seagoing", ["seetüchtig", "hochseefest"]),
        ("HO", ["Hafenamt"]),
        ("propeller", ["Schraube"]),
        ("screw propellers", ["Schraube"]),
        ("iron(III) oxide", ["Eisen(III)-oxid"]),
        ("maritime law", ["Seerecht"]),
        ("input switch", []),
        ("the rich", ["Reichen"]),
        ("The vessel is moored.", []),
        ("'; DROP TABLE words; \ud800", []),
    ],
)
def test_wordings_are_clean(ding, text, expected):
    assert targets(ding, text) == expected


def test_word_classes_and_marks(ding):
    assert {sense.word_class for sense in ding.senses("moor")} == {"verb"}
    assert {sense.word_class for sense in ding.senses("seagoing")} == {"adjective"}
    assert [ding.senses(text)[0].marked for text in ("harbour office", "rich")] == [False, True]


def test_the_reverse_direction_and_word_counts(ding):
    assert ding.sources("schiff") == ["craft", "vessel"]
    assert [ding.frequency(word) for word in ("Schiff", "KÄHNE", "liegt", "vessel", "ugs")] == [2, 1, 1, 0, 0]


@pytest.mark.parametrize("name", ["de-en.txt", "dictionary.txt"])
def test_ding_from_german(saved, name):
    lexicon = Lexicon.open([saved(name, DING)], "de", "en")
    assert targets(lexicon, "vertäuen") == ["moor"]
    assert [(sense.target, sense.plural) for sense in lexicon.senses("Kähne")][1] == ("vessels", True)


def test_ding_of_unknown_direction_is_refused(saved):
    with pytest.raises(InputError, match="name it after them"):
        Lexicon.open([saved("words.txt", "Schiff :: vessel\n")], "en", "de")


def test_dictd(dictd):
    lexicon = Lexicon.open([dictd], "en", "de")
    assert lexicon.senses("vessel")[0] == Sense("Schiff", "shipping nautical; craft", "noun")
    assert targets(lexicon, "harbour office") == ["Hafenamt", "Hafenbüro"]
    assert [sense[:4] for sense in lexicon.senses("light")] == [
        (w, "", "noun", False) for w in ("Licht", "Feuer")
    ]
    assert (lexicon.frequency("Dampfer"), lexicon.frequency("entry")) == (1, 0)
    assert targets(Lexicon.open([dictd], "de", "en"), "Kahn") == ["vessel"]


def test_a_cut_dictd_file_is_refused_and_leaves_no_index(dictd, cache):
    dictd.write_bytes(dictd.read_bytes()[:-40])
    with pytest.raises(InputError, match="is damaged"):
        Lexicon.open([dictd], "en", "de")
    assert not list((cache / "lexicons").iterdir())


def test_tei(saved):
    lexicon = Lexicon.open([saved("eng-deu.tei", TEI)], "en", "de")
    assert lexicon.senses("vessel") == [
        Sense("Schiff", "shipping nautical", "noun"),
        Sense("Gefäß", "tube in the body", "noun"),
    ]
    assert lexicon.frequency("Dampfer") == 1


def test_titles_with_abstracts_follow_the_first_file(saved):
    titles = saved("titles.tsv", "en\tde\tabstract\nVessel (film)\tDas Boot (Film)\tA film.\n")
    lexicon = Lexicon.open([saved("de-en", DING), titles], "en", "de")
    assert lexicon.senses("vessel")[3:] == [Sense("Das Boot", "film; A film.")]


def test_a_file_is_indexed_once_and_again_when_it_changes(saved):
    path, builds = saved("de-en", DING), Builds()
    for _ in range(2):
        Lexicon.open([path], "en", "de", builds)
    assert builds.count == 1
    saved("de-en", DING + "Boje {f} :: buoy\n")
    assert targets(Lexicon.open([path], "en", "de", builds), "buoy") == ["Boje"]


@pytest.mark.parametrize(
    "damage",
    [lambda old: b"", lambda old: old[:9000], lambda old: old[:8192] + b"\xff" * (len(old) - 8192)],
    ids=["empty", "cut", "overwritten"],
)
def test_a_damaged_index_is_rebuilt(saved, cache, damage):
    path = saved("de-en", DING)
    Lexicon.open([path], "en", "de")
    [index] = (cache / "lexicons").iterdir()
    index.write_bytes(damage(index.read_bytes()))
    assert targets(Lexicon.open([path], "en", "de"), "marine law") == ["Seerecht"]


def test_lookups_from_several_threads(ding):
    texts = ["vessel", "moor", "nothing"] * 300
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ding.senses, texts)) == [ding.senses(text) for text in texts]


@pytest.mark.parametrize(
    ("english", "german"),
    [
        ("death toll", "die Zahl der Todesopfer"),
        ("descender device", "dienstbegleitender Lehrgang"),
        ("die casting", "Druckguss"),
        ("dictatorship of the proletariat", "Diktatur des Proletariats"),
    ],
)
def test_only_a_leading_article_of_one_word_is_dropped(saved, english, german):
    path = saved("de-en", f"{DING}{german} :: {english}\n")
    assert [sense.target for sense in Lexicon.open([path], "en", "de").senses(english)] == [german]
    assert [sense.target for sense in Lexicon.open([path], "de", "en").senses(german)] == [english]


def test_the_word_synonym_is_a_sense_like_any_other():
    [article] = parse_entry("synonym /s/\nSynonym <neut>\n", reverse=False)
    assert [form.text for form in article.targets] == ["Synonym"]
