"""From ``ontoloc translate`` through the page to the labels in the RDF, with the real commands and model."""

import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
from rdflib import SKOS, Graph, Literal, Namespace

from tests.review.sample import AWKWARD, EX

ONTOLOC = Path(sysconfig.get_path("scripts")) / "ontoloc"
MODEL = ("--model", "google-t5/t5-small")
RIVER = Namespace(EX)
THESAURUS = f"""\
@prefix : <{EX}> .
@prefix skos: <{SKOS}> .
:water a skos:Concept ; skos:prefLabel "water"@en, "Wasser"@de .
:river a skos:Concept ; skos:prefLabel "river"@en ; skos:broader :water .
:lake a skos:Concept ; skos:prefLabel "lake"@en ; skos:broader :water .
:bank a skos:Concept ; skos:prefLabel "bank"@en ; skos:broader :river .
:flood a skos:Concept ; skos:prefLabel "flood"@en ; skos:broader :water .
:tag a skos:Concept ; skos:prefLabel "</script>"@en .
"""


def ontoloc(folder, command, *arguments):
    words = [ONTOLOC, command, "river.ttl", "--to", "de", *arguments]
    done = subprocess.run(words, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="module")
def translated(chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("translated")
    (folder / "river.ttl").write_text(THESAURUS, encoding="utf-8")
    ontoloc(folder, "translate", *MODEL)
    return folder


@pytest.fixture
def folder(translated, tmp_path):
    return shutil.copytree(translated, tmp_path / "work")


@pytest.fixture
def server(folder):
    words = [ONTOLOC, "review", "river.ttl", "--to", "de", "--no-browser"]
    with subprocess.Popen(words, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as process:
        process.url = process.stdout.readline().strip()
        yield process
        process.kill()


def german(folder, predicate=SKOS.prefLabel):
    pairs = Graph().parse(folder / "river.de.ttl").subject_objects(predicate)
    return {(subject.removeprefix(EX), str(text)) for subject, text in pairs if text.language == "de"}


def correct(tab, source, text):
    tab.enter("/", source)
    tab.enter("e", text)


def review_everything(tab):
    """Returns the preferred labels that should come of it."""
    correct(tab, "bank", "Ufer")
    for text in AWKWARD:
        tab.enter("s", text)
    correct(tab, "</script>", "</script><b>")
    tab.enter("/", "lake")
    tab.press("r")
    tab.enter("/", "river")
    river = tab.text(".translation")
    tab.press("a")
    tab.enter("/", "flood")
    flood = tab[".choice bdi"].first.inner_text()
    tab.press("1")
    return {
        ("water", "Wasser"),
        ("bank", "Ufer"),
        ("tag", "</script><b>"),
        ("river", river),
        ("flood", flood),
    }


def test_decisions_in_the_report_reach_the_rdf(folder, open_tab):
    tab = open_tab((folder / "river.de.report.html").as_uri())
    expected = review_everything(tab)
    ontoloc(folder, "apply", tab.download())
    assert german(folder) == expected
    assert german(folder, SKOS.altLabel) == {("bank", text) for text in AWKWARD}
    tab.page.reload()
    tab.press("d")
    assert tab.text("#download-heading") == "Download 0 decisions"


def test_saved_decisions_reach_the_rdf_though_the_server_is_killed(folder, server, open_tab):
    tab = open_tab(server.url)
    expected = review_everything(tab)
    tab.saved()
    server.kill()
    tab.shows("#saving", "Not connected")
    ontoloc(folder, "apply")
    assert german(folder) == expected
    assert german(folder, SKOS.altLabel) == {("bank", text) for text in AWKWARD}


def test_two_tabs_and_a_run_of_translate_lose_nothing(folder, server, open_tab):
    first, second = open_tab(server.url), open_tab(server.url)
    first.enter("/", "river")
    second.enter("/", "lake")
    release = THESAURUS + ':spring a skos:Concept ; skos:prefLabel "spring"@en ; skos:broader :water .\n'
    (folder / "river.ttl").write_text(release, encoding="utf-8")
    rounds = 0
    with subprocess.Popen([ONTOLOC, "translate", "river.ttl", "--to", "de", *MODEL], cwd=folder) as run:
        while run.poll() is None:
            rounds += 1
            first.enter("s", f"Fluss {rounds}")
            second.enter("s", f"See {rounds}")
            first.saved()
            second.saved()
    assert run.returncode == 0
    correct(first, "bank", "Ufer")
    first.enter("/", "spring")
    first.shows("#list .source", "spring")
    first.enter("e", "Quelle")
    first.saved()
    ontoloc(folder, "apply")
    assert german(folder) >= {("bank", "Ufer"), ("spring", "Quelle")}
    assert german(folder, SKOS.altLabel) == {
        (name, f"{word} {n + 1}")
        for name, word in [("river", "Fluss"), ("lake", "See")]
        for n in range(rounds)
    }


def test_a_correction_in_an_audit_comes_out_as_a_patch(chromium, tmp_path, open_tab):
    (tmp_path / "river.ttl").write_text(THESAURUS.replace('"lake"@en', '"lake"@en, "Zinssatz"@de'))
    ontoloc(tmp_path, "audit", *MODEL)
    [report] = tmp_path.glob("*.html")
    tab = open_tab(report.as_uri())
    assert tab.sources() == ["lake", "water"]
    tab.enter("e", "See")
    ontoloc(tmp_path, "apply", tab.download())
    [patch] = tmp_path.glob("*.ru")
    graph = Graph().parse(tmp_path / "river.ttl")
    graph.update(patch.read_text(encoding="utf-8"))
    assert set(graph.objects(RIVER.lake, SKOS.prefLabel)) == {Literal("lake", "en"), Literal("See", "de")}
