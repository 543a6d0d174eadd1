"""The ledger's file: what it keeps, and what people and spreadsheets do to it."""

import csv
import os
import shutil
import subprocess
import unicodedata
from dataclasses import replace

import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

from ontoloc.errors import InputError
from ontoloc.ledger import Key, Ledger, Row, State, read_ledger, trusted_pairs, write_ledger
from ontoloc.ledger.cells import is_converted, visible
from ontoloc.ledger.identifiers import compact, expand
from ontoloc.proposals import Flag

PREF = "http://www.w3.org/2004/02/skos/core#prefLabel"
AWKWARD = [
    "</script>",
    "=1+1",
    "NA",
    "007",
    "a\tb",
    "a\r\nb",
    " a ",
    '"a"',
    "'=a",
    "'a'",
    "a | b",
    "1-2",
    "5%",
    "a\x7f",
    "\x1c+0",
    "a\x1b\x1b\x1b\x1b",
]
texts = st.sampled_from(AWKWARD) | st.text(
    st.characters(codec="utf-8", min_codepoint=9), min_size=1, max_size=9
)
texts = texts.filter(str.strip)


def row(source, text, **fields):
    return Row(Key("http://example.org/" + str(len(source)), PREF, source, "de"), "en", text, **fields)


def stored(folder, *rows):
    path = folder / "v.de.babelon.tsv"
    write_ledger(path, Ledger({row.key: row for row in rows}))
    return path


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def resave(path, change=lambda cells: cells, delimiter="\t", encoding="utf-8"):
    rows = [change(cells) for cells in table(path)]
    with path.open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)


def only(path):
    (found,) = read_ledger(path).rows.values()
    return found


@given(texts, texts, st.lists(texts, max_size=3))
def test_any_text_comes_back(tmp_path_factory, source, text, others):
    written = row(
        source,
        text,
        alternatives=tuple(others),
        rejected=tuple(others),
        previous=source,
        comment=visible(text),
        confidence=0.25,
        model_score=-1.5,
        flags=(Flag.ODD_LENGTH,),
    )
    path = stored(tmp_path_factory.mktemp("ledger"), written)
    assert only(path) == written
    assert not any(cell.startswith(tuple("=+-@")) for cell in table(path)[0].values())


@pytest.mark.parametrize("state", State)
def test_every_state_comes_back(tmp_path, state):
    written = row(
        "bank", "Ufer" if state in (State.PROPOSED, State.APPROVED, State.REOPENED) else "", state=state
    )
    assert only(stored(tmp_path, written)) == written


@pytest.mark.parametrize(
    ("iri", "short"),
    [
        (PREF, "skos:prefLabel"),
        ("http://purl.obolibrary.org/obo/HP_0000001", "HP:0000001"),
        ("http://example.org/a", "http://example.org/a"),
        ("skos:odd", "<skos:odd>"),
        ("X:1", "<X:1>"),
    ],
)
def test_identifiers_are_reversible(iri, short):
    assert (compact(iri), expand(short)) == (short, iri)


def test_a_changed_wording_is_an_approved_edit_whatever_the_status(tmp_path):
    path = stored(tmp_path, row("bank", "Bank", translator="model"))
    resave(path, lambda cells: cells | {"translation_value": "Ufer"})
    edited = only(path)
    assert (edited.text, edited.previous, edited.state, edited.edited) == (
        "Ufer",
        "Bank",
        State.APPROVED,
        True,
    )


def test_a_search_and_replace_is_an_edit(tmp_path):
    path = stored(tmp_path, row("bank", "Bank"))
    path.write_text(path.read_text().replace("Bank", "Ufer"))
    assert trusted_pairs([only(path)]) == [("bank", "Ufer", "http://example.org/4")]


@pytest.mark.parametrize("change", [{"translation_value": ""}, {"translation_status": "not translated"}])
def test_an_emptied_cell_or_a_withdrawn_status_rejects(tmp_path, change):
    path = stored(tmp_path, row("bank", "Bank"))
    resave(path, lambda cells: cells | change)
    assert (only(path).state, only(path).text, only(path).rejected) == (State.REJECTED, "", ("Bank",))


def test_only_read_approvals_are_trusted():
    rows = [
        row("a", "A"),
        row("b", "B", state=State.APPROVED, unread=True),
        row("c", "C", state=State.REOPENED),
    ]
    assert trusted_pairs(rows) == []


def test_unknown_columns_and_comments_are_kept(tmp_path):
    path = stored(tmp_path, row("bank", "Bank"))
    resave(path, lambda cells: cells | {"comment": "ask the archive", "Ticket": "T-1"})
    write_ledger(path, read_ledger(path))
    assert (table(path)[0]["Ticket"], table(path)[0]["comment"]) == ("T-1", "ask the archive")


@pytest.mark.parametrize(("delimiter", "encoding"), [(";", "cp1252"), ("\t", "utf-16"), (",", "utf-8-sig")])
def test_another_separator_or_encoding_changes_nothing(tmp_path, delimiter, encoding):
    written = row("ecology", "Ökologie", confidence=0.5)
    path = stored(tmp_path, written)
    resave(path, lambda cells: cells | {"translation_confidence": "0,5"}, delimiter, encoding)
    assert only(path) == written


@pytest.mark.parametrize(
    ("text", "damaged"), [("007", "7"), ("1-2", "01-Feb"), ("SEPT2", "02. Sep"), ("wahr", "WAHR")]
)
def test_what_a_spreadsheet_converted_is_restored_and_reported(tmp_path, text, damaged):
    written = row(text, text)
    path = stored(tmp_path, written)
    resave(path, lambda cells: cells | {"source_value": damaged, "translation_value": damaged})
    assert only(path) == written
    assert damaged in read_ledger(path).warnings[0]


def test_an_edit_of_a_label_with_a_number_is_no_damage(tmp_path):
    path = stored(tmp_path, row("type 2", "Art 2"))
    resave(path, lambda cells: cells | {"translation_value": "Typ 2"})
    assert only(path).text == "Typ 2"


def test_decomposed_accents_are_no_edit(tmp_path):
    rows = [row("spring", "Frühling"), row("café", "Kaffeehaus")]
    path = stored(tmp_path, *rows)
    path.write_text(unicodedata.normalize("NFD", path.read_text("utf-8")), "utf-8")
    assert read_ledger(path).rows == {row.key: row for row in rows}


def test_lost_characters_are_refused(tmp_path):
    path = stored(tmp_path, row("beta rays", "β-Strahlen"))
    resave(path, encoding="cp1252")
    with pytest.raises(InputError, match=r"line 2: .*another encoding"):
        read_ledger(path)


def test_text_opened_in_the_wrong_encoding_is_refused(tmp_path):
    path = stored(tmp_path, row("ecology", "Ökologie"))
    path.write_text(path.read_text("cp1252"), "utf-16")
    with pytest.raises(InputError, match="another encoding"):
        read_ledger(path)


def test_a_newer_format_is_refused(tmp_path):
    path = stored(tmp_path, row("bank", "Bank"))
    path.write_text(path.read_text().replace("ontoloc=1", "ontoloc=2"))
    with pytest.raises(InputError, match="upgrade ontoloc"):
        read_ledger(path)


def test_doubled_rows_merge_unless_they_disagree(tmp_path):
    proposed = row("bank", "Bank")
    versions = [proposed, *(replace(proposed, text=text, state=State.APPROVED) for text in ("Ufer", "Damm"))]
    header, *lines = [stored(tmp_path, version).read_text().splitlines(True) for version in versions]
    path = tmp_path / "merged.tsv"
    path.write_text("".join([*header, lines[0][1]]))
    assert only(path).text == "Ufer"
    path.write_text("".join([*header, lines[0][1], lines[1][1]]))
    with pytest.raises(InputError, match="line 4: a second row"):
        read_ledger(path)


def test_a_published_babelon_table_is_read(data):
    rows = read_ledger(data / "vocabularies" / "hp-de.babelon.tsv").rows
    key = Key("http://purl.obolibrary.org/obo/HP_0000878", expand("rdfs:label"), "11 pairs of ribs", "de")
    assert (rows[key].text, rows[key].state) == ("11 Rippenpaare", State.PROPOSED)


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_ledger_saved_by_libreoffice_loses_nothing(tmp_path):
    rows = [row(text, text, confidence=0.5, alternatives=(text,)) for text in [*AWKWARD, "Öl"]]
    path = stored(tmp_path, *rows)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    conversion = ["--infilter=CSV:9,34,76", "--convert-to", "csv:Text - txt - csv (StarCalc):59,34,76"]
    subprocess.run(["soffice", profile, "--headless", *conversion, "--outdir", tmp_path, path], check=True)
    assert read_ledger(path.with_suffix(".csv")).rows == {row.key: row for row in rows}


def test_babelon_converts_a_ledger(tmp_path):
    babelon = os.environ.get("ONTOLOC_BABELON") or shutil.which("babelon")
    if not babelon:
        pytest.skip("neither PATH nor ONTOLOC_BABELON has babelon")
    path = stored(
        tmp_path,
        row("ecology", "Ökologie", confidence=0.5, translator="model", date="2024-05-08"),
        row("bank", "", state=State.REJECTED, rejected=("Bank",)),
        row("Ufer!", "Ufer!", state=State.APPROVED, target_only=True, edited=True),
    )
    subprocess.run([babelon, "convert", path, "--output-format", "owl", "-o", tmp_path / "o.ttl"], check=True)
    labels = rdflib.Graph().parse(tmp_path / "o.ttl").objects(None, rdflib.SKOS.prefLabel)
    assert set(labels) == {rdflib.Literal("Ökologie", "de"), rdflib.Literal("Ufer!", "de")}


@pytest.mark.parametrize(
    ("text", "cell", "converted"),
    [
        ("Marker 1", "Markierung 1", False),
        ("March 2020", "März 2020", False),
        ("Decision 12", "Dezision 12", False),
        ("March 2020", "Mar-20", True),
        ("March 2020", "Mrz 20", True),
        ("1-2", "01. Feb", True),
    ],
)
def test_a_correction_is_not_taken_for_a_spreadsheets_date(text, cell, converted):
    assert is_converted(text, cell) == converted
