"""Random histories of a vocabulary: the rules hold after each run."""

import random
from collections import Counter
from pathlib import Path

import pytest
import rdflib

from ontoloc.ledger import Action, State, read_ledger, record
from ontoloc.ledger.rows import Decision

SKOS = rdflib.SKOS
NAMES = ["river", "rivers", "stream", "streams", "lake", "sea", "ocean"]


class History:
    """People's wordings all start with 'Mensch', and each is new."""

    def __init__(self, folder, seed):
        self.folder, self.chance, self.said = folder, random.Random(seed), 0
        self.standing = {}  # by concept: the last wording that a person gave, while nothing has displaced it

    def wording(self, row):
        self.said += 1
        self.standing[row.key.subject] = f"Mensch {self.said}"
        return f"Mensch {self.said}"

    def row(self):
        rows = read_ledger(self.folder.ledger).rows.values()
        return self.chance.choice([row for row in rows if not row.retired and not row.pending])

    def correct(self):
        row = self.row()
        record(self.folder.ledger, [Decision(row.key, Action.APPROVE, self.wording(row))])

    def add_synonym(self):
        row = self.row()
        record(self.folder.ledger, [Decision(row.key, Action.ADD_SYNONYM, self.wording(row))])

    def reject(self):
        record(self.folder.ledger, [Decision(self.row().key, Action.REJECT)])

    def edit_output(self):
        row = self.row()
        text = Path("v.de.ttl").read_text("utf-8")
        if row.published and not row.adopted and text.count(f'"{row.text}"@de') == 1:
            self.folder.edit_output("v.de.ttl", row.text, self.wording(row))

    def change_source(self):
        graph = rdflib.Graph().parse("v.ttl")
        labels = [triple for triple in graph if triple[2].toPython() in NAMES]
        subject, predicate, old = self.chance.choice(sorted(labels))
        new = rdflib.Literal(self.chance.choice(NAMES), "en")
        if (subject, None, new) not in graph:
            graph.remove((subject, predicate, old)).add((subject, predicate, new)).serialize("v.ttl")

    def adopt_output(self):
        self.run()
        rdflib.Graph().parse("v.de.ttl").serialize("v.ttl")

    def run_patch(self):
        self.run()
        if Path("v.de.patch.ru").exists():
            graph = rdflib.Graph().parse("v.ttl")
            graph.update(Path("v.de.patch.ru").read_text("utf-8"))
            graph.serialize("v.ttl")

    def run(self):
        command = self.chance.choice(["translate", "translate", "apply"]) + " v.ttl --to de"
        self.folder.run(command)
        written = self.folder.files()
        self.folder.run(command)
        assert self.folder.files() == written
        output, rows = rdflib.Graph().parse("v.de.ttl"), read_ledger(self.folder.ledger).rows.values()
        assert not rdflib.Graph().parse("v.ttl") - output
        names = [(s, o) for s, o in output.subject_objects(SKOS.prefLabel) if o.language == "de"]
        assert max(Counter(subject for subject, _ in names).values()) == 1
        assert not set(names) & set(output.subject_objects(SKOS.altLabel))
        assert all(row.text.startswith("Mensch") for row in rows if row.state is State.APPROVED)
        ledger = self.folder.ledger.read_text("utf-8")
        assert all(wording in ledger for wording in self.standing.values())


@pytest.mark.parametrize("seed", [*range(6), 33, 55])
def test_the_rules_hold_whatever_happens(translated, seed):
    history = History(translated, seed)
    steps = [
        "correct",
        "add_synonym",
        "reject",
        "edit_output",
        "change_source",
        "adopt_output",
        "run_patch",
        "run",
    ]
    for step in history.chance.choices(steps, k=14):
        getattr(history, step)()
    history.run()
