import openpyxl
import pytest

from ontoloc.errors import InputError, OutputError
from ontoloc.ledger import Key, Ledger, Row, State, write_ledger
from ontoloc.terminology import Entry, Kind, append_term, read_terms

TBX_2008 = """<?xml version="1.0"?><!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">
<martif type="TBX"><text><body><termEntry><descrip type="subjectField">shipping</descrip>
<langSet xml:lang="en-GB"><tig><term>vessel</term></tig></langSet>
<langSet xml:lang="DE">
<tig><term>Boot</term><termNote type="administrativeStatus">admittedTerm-admn-sts</termNote></tig>
<ntig><termGrp><term>Schiff</term>
<termNote type="normativeAuthorization">preferredTerm</termNote></termGrp></ntig>
<tig><term>Kahn</term><termNote type="administrativeStatus">supersededTerm-admn-sts</termNote></tig>
</langSet></termEntry></body></text></martif>"""
TBX_2019 = """<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:min="http://www.tbxinfo.net/ns/min"><text><body>
<conceptEntry><min:subjectField>shipping</min:subjectField>
<langSec xml:lang="en"><termSec><term>vessel</term></termSec></langSec>
<langSec xml:lang="de"><termSec><term>Boot</term></termSec>
<termSec><term>Schiff</term><min:administrativeStatus>preferredTerm-admn-sts</min:administrativeStatus></termSec>
<termSec><term>Kahn</term><min:administrativeStatus>deprecatedTerm-admn-sts</min:administrativeStatus></termSec>
</langSec></conceptEntry></body></text></tbx>"""
TMX = """<tmx version="1.4"><header/><body>
<tu><tuv xml:lang="de-DE"><seg>Rotes <bpt i="1">&lt;b></bpt>Meer<ept i="1">&lt;/b></ept></seg></tuv>
<tuv xml:lang="EN-US"><seg>Red <hi>Sea</hi></seg></tuv></tu>
<tu><tuv lang="en"><seg>alone</seg></tuv></tu>
<tu creationid="MT!"><tuv lang="en"><seg>bank</seg></tuv><tuv lang="de"><seg>Bank</seg></tuv></tu>
</body></tmx>"""


def terms(path, source="en", target="de"):
    return list(read_terms(path, source, target))


def test_a_table_with_every_column(saved):
    text = (
        "IRI;German;English;Status;Parent IRI;Definition\n"
        "ex:1; Schiff ;vessel;Preferred;ex:0;It floats.\n"
        ";Kahn;vessel;DEPRECATED;;\n;Dingsda;;forbidden;;\n;;Open Access;do-not-translate;;\n"
        ";Ufer;bank;draft;;\n;;river;;;\n"
    )
    assert terms(saved("terms.csv", text)) == [
        Entry("vessel", "Schiff", Kind.TERM, "It floats.", "ex:1", "ex:0"),
        Entry("vessel", "Kahn", Kind.FORBIDDEN),
        Entry("", "Dingsda", Kind.FORBIDDEN),
        Entry("Open Access", "Open Access", Kind.KEEP),
    ]


def test_columns_of_ticks_and_of_forbidden_wordings(saved):
    text = "en\tde\tforbidden\tdo not translate\na\tA\tWAHR\tno\nb\t\t\tx\nc\tC\tD; E\t\n"
    assert [entry[:3] for entry in terms(saved("terms.tsv", text))] == [
        ("a", "A", Kind.FORBIDDEN),
        ("b", "b", Kind.KEEP),
        ("c", "C", Kind.TERM),
        ("c", "D", Kind.FORBIDDEN),
        ("c", "E", Kind.FORBIDDEN),
    ]


def test_a_status_that_is_not_understood_never_becomes_binding(saved):
    with pytest.raises(InputError, match="line 2: unknown status 'verboten'"):
        terms(saved("terms.tsv", "en\tde\tstatus\nvessel\tKahn\tverboten\n"))


@pytest.mark.parametrize(("target", "wording"), [("de", "Fahrrad"), ("de-CH", "Velo"), ("de-AT", "Fahrrad")])
def test_the_closest_regional_column_is_used(saved, target, wording):
    path = saved("terms.tsv", "en\tde-CH\tde\nbicycle\tVelo\tFahrrad\n")
    assert terms(path, target=target) == [Entry("bicycle", wording)]


@pytest.mark.parametrize("text", [TBX_2008, TBX_2019], ids=["2008", "2019"])
def test_tbx(saved, text):
    assert [entry[:4] for entry in terms(saved("terms.xml", text))] == [
        ("vessel", "Schiff", Kind.TERM, "shipping"),
        ("vessel", "Boot", Kind.TERM, "shipping"),
        ("vessel", "Kahn", Kind.FORBIDDEN, "shipping"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_tmx_without_markup_or_machine_output(saved, encoding):
    assert terms(saved("memory.tmx", TMX, encoding)) == [Entry("Red Sea", "Rotes Meer")]


@pytest.mark.parametrize(
    ("name", "text", "languages"),
    [
        ("a.tmx", TMX, "de-DE"),
        ("a.tbx", TBX_2019, "de, en"),
        ("a.tsv", "en\tde\na\tb\n", "'en', 'de'"),
        ("de-en.txt", "a :: b\n", "de, en"),
    ],
)
def test_a_file_in_other_languages_names_them(saved, name, text, languages):
    with pytest.raises(InputError, match=languages):
        terms(saved(name, text), target="fr")


def test_xml_reads_no_other_file(saved):
    secret = saved("secret.txt", "secret")
    text = f'<!DOCTYPE tmx [<!ENTITY x SYSTEM "{secret.as_uri()}">]>' + TMX.replace("Rotes", "&x;")
    with pytest.raises(InputError, match="undefined entity"):
        terms(saved("memory.tmx", text))


def test_an_entity_bomb_and_a_cut_file_are_refused(saved):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    bomb = f'<!DOCTYPE tmx [<!ENTITY e0 "aaaaaaaaaa">{entities}]>' + TMX.replace("Rotes", "&e10;")
    for text in (bomb, TMX[:-30]):
        with pytest.raises(InputError, match="not well-formed XML"):
            terms(saved("memory.tmx", text))


def test_a_ledger_lends_only_what_a_person_has_read(tmp_path):
    def row(source, **fields):
        return Row(Key("urn:x:1", "urn:x:label", source, "de"), "en", source.upper(), **fields)

    rows = [row("a", state=State.APPROVED), row("b"), row("c", state=State.APPROVED, unread=True)]
    path = tmp_path / "x.de.babelon.tsv"
    write_ledger(path, Ledger({row.key: row for row in rows}))
    assert terms(path) == [Entry("a", "A", concept="urn:x:1")]
    assert terms(path, "de", "en") == [Entry("A", "a", concept="urn:x:1")]


def test_machine_rows_of_a_published_babelon_table_are_no_memory(data):
    path = data / "vocabularies" / "hp-de.babelon.tsv"
    assert len(terms(path)) == path.read_text("utf-8").count("\tOFFICIAL\t")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Terms\r\nnote;DE;EN\r\n;Gefäß;vessel", "vessel\tGefäß\n"])
def test_a_term_is_appended_in_the_files_own_layout(saved, text, encoding):
    path = saved("terms.csv", text, encoding)
    added = [Entry("=1+1", 'Größe; "x"'), Entry("a\tb", "c\nd")]
    for entry in [*added, *added]:
        append_term(path, "en", "de", entry)
    assert path.read_bytes().startswith(text.encode(encoding))
    assert "'=1+1" in path.read_bytes().decode(encoding)
    assert terms(path) == [Entry("vessel", "Gefäß"), *added]


def test_a_glossary_is_created(tmp_path):
    append_term(tmp_path / "new.tsv", "en", "de", Entry("vessel", "Kahn", Kind.FORBIDDEN))
    assert (tmp_path / "new.tsv").read_bytes() == b"en\tde\tstatus\nvessel\tKahn\tforbidden\n"


@pytest.mark.parametrize(
    ("name", "entry", "message"),
    [
        ("terms.csv", Entry("boat", "łódź"), "its encoding has no 'ł'"),
        ("terms.csv", Entry("boat", "Kahn", Kind.FORBIDDEN), "no status column"),
        ("terms.tbx", Entry("boat", "Boot"), "only to a TSV or CSV"),
    ],
)
def test_a_term_that_does_not_fit_leaves_the_file_alone(saved, name, entry, message):
    path = saved(name, "en;de\nvessel;Gefäß\n", "cp1252")
    with pytest.raises(OutputError, match=message):
        append_term(path, "en", "de", entry)
    assert path.read_text("cp1252") == "en;de\nvessel;Gefäß\n"


def test_a_column_of_citations_is_not_the_source(saved):
    path = saved("terms.csv", "Source;Englisch;Deutsch;fr\nISO 1;vessel;Schiff;navire\n")
    assert terms(path) == [Entry("vessel", "Schiff")]
    with pytest.raises(InputError, match="if 'Source' is in it, head it 'it'"):
        terms(path, "it", "de")


def test_a_failed_formula_is_no_term(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["en", "de"])
    book.active.append(["vessel", "#N/A"])
    book.save(tmp_path / "terms.xlsx")
    with pytest.raises(InputError, match="line 2: #N/A is a spreadsheet's error"):
        terms(tmp_path / "terms.xlsx")


@pytest.mark.parametrize(("name", "message"), [("a.tmx", "does not begin as XML"), ("a.tmx.gz", "unpack it")])
def test_a_file_that_is_not_what_its_name_says(saved, name, message):
    with pytest.raises(InputError, match=message):
        terms(saved(name, "a\tb\n"))


@pytest.mark.parametrize("mark", ["forbidden", "Deprecated", "do-not-use", "sì", "PRAWDA", "VERDADEIRO"])
def test_a_mark_under_forbidden_never_makes_the_term_binding(saved, mark):
    path = saved("terms.csv", f"en,de,forbidden\nvessel,Kahn,{mark}\n")
    assert terms(path) == [Entry("vessel", "Kahn", Kind.FORBIDDEN)]


def test_a_date_under_deprecated_is_refused(saved):
    with pytest.raises(InputError, match="neither yes, no nor a wording"):
        terms(saved("terms.csv", "en,de,deprecated\nvessel,Kahn,2020-01-31\n"))
