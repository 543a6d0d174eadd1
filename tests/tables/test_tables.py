import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontoloc.errors import InputError
from ontoloc.tables import Column, language_column, read_table

COLUMNS = [language_column("source", "en"), language_column("target", "de"), Column("note", (), False)]
PAIRS = [("vessel", "Gefäß"), ("size", "Größe")]
AWKWARD = ["NA", "007", "=1+1", "a\tb", "a\nb", "a\r\nb", '"a"', "a;b,c", " a ", "</script>"]


def pairs(path, languages=("en", "de"), **options):
    with read_table(path, COLUMNS, languages, **options) as table:
        return [(row["source"], row["target"]) for _, row in table.named()]


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        path = tmp_path / "terms.csv"
        path.write_bytes(text.encode(encoding))
        return path

    return save


@pytest.mark.parametrize(
    "text",
    [
        "en\tde\nvessel\tGefäß\nsize\tGröße",
        "EN;De\r\nvessel;Gefäß\r\n;\r\n\r\nsize;Größe\r\n",
        "German|English\rGefäß|vessel\rGröße|size\r",
        'sep=;\nTerms, 2020;;\n\n"Source";"Target";\n"vessel";"Gefäß";\nsize;Größe\n',
        "id,label@en,Deutsch\n1,vessel,Gefäß\nid,label@en,Deutsch\n2,size,Größe,,\n",
        'en, de\nvessel, "Gefäß"\nsize, Größe\n',
        "en-GB,de_DE,note\nvessel,Gefäß\nsize,Größe,a\n",
    ],
)
def test_the_header_is_found_however_the_table_was_saved(saved, text):
    assert pairs(saved(text)) == PAIRS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(saved, encoding):
    assert pairs(saved("en\tde\nvessel\tGefäß\nsize\tGröße\n", encoding)) == PAIRS


@pytest.mark.parametrize(
    "row",
    ["size\tGröße".encode("mac-roman"), "size\tGröße".encode("cp850"), "Größe\t".encode() + b"Gr\xf6\xdfe"],
)
def test_encodings_that_could_be_misread_are_refused(tmp_path, row):
    (tmp_path / "terms.tsv").write_bytes(b"en\tde\n" + row)
    with pytest.raises(InputError, match="save it as UTF-8"):
        pairs(tmp_path / "terms.tsv")


def test_the_first_accent_may_come_late(saved):
    text = "en\tde\n" + "a\tb\n" * 60_000 + "size\tGröße\n"
    assert pairs(saved(text))[-1] == ("size", "Größe")
    with pytest.raises(InputError, match="save it as UTF-8"):
        pairs(saved(text, "cp1252"))


def test_the_first_accent_may_lie_on_the_edge_of_the_sample(saved):
    assert pairs(saved("en\tde\n" + "a\tb\n" * 49_997 + "size\tö\n"))[-1] == ("size", "ö")


def test_the_language_decides_the_code_page(saved):
    path = saved("source;target\nboat;łódź\n", "cp1250")
    assert pairs(path, ("en", "pl")) == [("boat", "łódź")]
    with pytest.raises(InputError, match="save it as UTF-8"):
        pairs(path, ())


def test_stray_quotation_marks_between_tabs_are_text(saved):
    rows = [('"Big" data', "a"), ("b", '"offen'), ("c", "d"), ("disk", '12"'), ('"e', "f")]
    assert pairs(saved("en\tde\n" + "".join(f"{a}\t{b}\n" for a, b in rows))) == rows


@given(
    st.lists(st.tuples(st.sampled_from(AWKWARD), st.sampled_from(AWKWARD) | st.text('ab"\n,; '))),
    st.sampled_from("\t,;"),
)
def test_what_csv_writes_comes_back(tmp_path_factory, rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("en", "de", "id"), *((*row, "x") for row in rows)])
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(text.getvalue().encode())
    assert pairs(path) == rows


def test_two_quoted_cells_whose_lines_look_like_full_rows(saved):
    assert pairs(saved('en\tde\n"a\t\n"\t"b\n\tc"\n')) == [("a\t\n", "b\n\tc")]


def test_rows_know_their_lines(saved):
    with read_table(saved('Title\nen,de\n"a\nb",c\n\nd,e\n'), COLUMNS) as table:
        assert list(table.rows) == [(3, ["a\nb", "c"]), (6, ["d", "e"])]


@pytest.mark.parametrize("text", ["vessel;Gefäß\nsize;Größe\n", '\n"vessel",Gefäß,\nsize,Größe,\n'])
def test_two_bare_columns(saved, text):
    assert pairs(saved(text), bare=True) == PAIRS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n", "is empty"),
        ("fr\tit\na\tb\n", "has 'fr', 'it'"),
        ("en\tFrench\na\tb\n", "'target' or 'de', but has 'en', 'French'"),
        ("en,de,DE\n", "'de' and 'DE' could each be"),
        ("en,de\na,b,c\n", "line 2: has 3 cells"),
        ('en,de\na,"b\nc,d\n', "line 2: a cell that starts with a quotation mark"),
        ("a,b;c\n", "needs a header"),
    ],
)
def test_what_is_unclear_is_refused(saved, text, message):
    with pytest.raises(InputError, match=message):
        pairs(saved(text), bare=True)


def test_a_workbook_under_a_title_on_a_later_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet()
    for row in (["Terms"], [], [None, "English", "DE"], [None, "007", 7], [], [None, "NA", "a\tb\nc"]):
        sheet.append(row)
    book.save(tmp_path / "terms.xlsx")
    with read_table(tmp_path / "terms.xlsx", COLUMNS) as table:
        assert list(table.rows) == [(4, ["", "007", "7"]), (6, ["", "NA", "a\tb\nc"])]


def test_files_that_cannot_be_read(tmp_path, saved):
    with pytest.raises(InputError, match="cannot be read"):
        pairs(tmp_path / "absent.tsv")
    with pytest.raises(InputError, match="not a workbook"):
        pairs(saved("PK\x03\x04 cut short"))


def test_published_tables_keep_every_cell(data):
    for path in sorted((data / "pairs" / "en-de").glob("*.tsv")):
        lines = path.read_text("utf-8").split("\n")[1:-1]
        assert pairs(path) == [tuple(line.split("\t")[1:3]) for line in lines]
