"""A small thesaurus with a glossary that answers every label, so that no model is needed."""

import csv
from pathlib import Path

import pytest
import rdflib
from click.testing import CliRunner

from ontoloc.cli import ontoloc
from ontoloc.ledger import Action, Decision, read_ledger, record, storing

THESAURUS = """\
@prefix : <http://example.org/> .
@prefix dct: <http://purl.org/dc/terms/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .

# Maintained by hand.
:water a skos:Concept ; skos:prefLabel "water"@en, "Wasser"@de ; skos:altLabel "aqua"@en .
:river a skos:Concept ; skos:prefLabel "river"@en ; skos:altLabel "stream"@en ; skos:broader :water .
:lake a skos:Concept ; skos:prefLabel "lake"@en ; skos:definition "Still water."@en ; skos:broader :water .
:sea a skos:Concept ; skos:prefLabel "sea"@en ; skos:broader :water .
"""
GLOSSARY = """\
en\tde\tfr
water\tWasser\teau
aqua\tAqua\taqua
river\tFluss\trivière
rivers\tFlüsse\trivières
stream\tStrom\tflot
streams\tStröme\tflots
lake\tSee\tlac
sea\tMeer\tmer
ocean\tOzean\tocéan
Still water.\tStilles Wasser.\tEau calme.
"""


class Folder:
    """What a maintainer does in the working folder."""

    ledger = Path("v.de.babelon.tsv")

    def run(self, command, code=0):
        storing._stored.clear()  # as in a process of its own
        words = command.split()
        terms = ["--glossary", "terms.tsv"] if words[0] == "translate" else []
        result = CliRunner().invoke(ontoloc, [*words, *terms], catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    def change(self, name, old, new):
        text = Path(name).read_text("utf-8")
        assert old in text
        Path(name).write_text(text.replace(old, new), "utf-8")

    def drop_line(self, name, holding):
        lines = Path(name).read_text("utf-8").splitlines(True)
        assert any(holding in line for line in lines)
        Path(name).write_text("".join(line for line in lines if holding not in line), "utf-8")

    def edit_output(self, name, old, new=None):
        """Deleting leaves a statement that the input has too, so that the syntax around it stays whole."""
        self.change(name, f'"{old}"@de', f'"{new}"@de') if new else self._delete(Path(name), old)

    def _delete(self, path, text):
        before, marker, block = path.read_text("utf-8").rpartition("# ontoloc: begin")
        heading, _, rest = block.partition("\n")
        graph = rdflib.Graph().parse(data=before + marker + block) - rdflib.Graph().parse(data=before)
        graph.remove((None, None, rdflib.Literal(text, "de")))
        ending = rest[rest.index("# ontoloc: end") :]
        path.write_text(f"{before}{marker}{heading}\n{graph.serialize(format='nt')}{ending}", "utf-8")

    def labels(self, name="v.de.ttl", language="de"):
        return {
            (subject.split("/")[-1], predicate.split("#")[-1], str(value))
            for subject, predicate, value in rdflib.Graph().parse(name)
            if getattr(value, "language", None) == language
        }

    def texts(self, name="v.de.ttl", language="de"):
        return {text for _, _, text in self.labels(name, language)}

    def rows(self, ledger=ledger):
        return {key.source: row for key, row in read_ledger(Path(ledger)).rows.items()}

    def decide(self, source, action=Action.APPROVE, text="", ledger=ledger, **fields):
        outcome = record(Path(ledger), [Decision(self.rows(ledger)[source].key, action, text, **fields)])
        assert not outcome.conflicts

    def edit_table(self, name, source, column="source_value", delimiter="\t", **cells):
        with Path(name).open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file, delimiter=delimiter))
        assert any(row[column] == source for row in rows)
        with Path(name).open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0], delimiter=delimiter, lineterminator="\n")
            writer.writeheader()
            writer.writerows(row | cells if row[column] == source else row for row in rows)

    def files(self):
        return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("v.ttl").write_text(THESAURUS, "utf-8")
    Path("terms.tsv").write_text(GLOSSARY, "utf-8")
    return Folder()


@pytest.fixture
def translated(folder):
    folder.run("translate v.ttl --to de")
    return folder
