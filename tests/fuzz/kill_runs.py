"""Kill ``translate`` at random moments: each file must be the old one or the new one, and no decision lost.

python tests/fuzz/kill_runs.py [KILLS] [CONCEPTS]
"""

import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import ontoloc
from ontoloc.ledger import Action, Decision, read_ledger, record

FILES = ("v.ttl", "v.de.ttl", "v.de.babelon.tsv", "v.de.report.html")
COMMAND = [
    sys.executable,
    "-m",
    "ontoloc",
    "translate",
    "v.ttl",
    "--to=de",
    "--glossary=terms.tsv",
    "--quiet",
]


def release(folder, concepts):
    label = "<http://www.w3.org/2004/02/skos/core#prefLabel>"
    lines = (f'<http://example.org/{number}> {label} "item {number}"@en .\n' for number in range(concepts))
    (folder / "v.ttl").write_text("".join(lines))


def prepare(folder, concepts):
    """A translated vocabulary with a decision in the ledger, an edit in the output and a new release."""
    terms = (f"item {number}\tPosten {number}\n" for number in range(concepts))
    (folder / "terms.tsv").write_text("en\tde\n" + "".join(terms))
    release(folder, concepts // 2)
    ontoloc.Translator(glossaries=folder / "terms.tsv").translate(folder / "v.ttl", "de")
    ledger, output = folder / "v.de.babelon.tsv", folder / "v.de.ttl"
    record(ledger, [Decision(min(read_ledger(ledger).rows), Action.APPROVE, "Entschieden")])
    output.write_text(output.read_text().replace('"Posten 1"', '"Berichtigt"'))
    release(folder, concepts)


def snapshot(folder):
    return {name: (folder / name).read_bytes() for name in FILES}


def wait_for_step(folder, process, steps):
    """Until scratch files have come or gone so many times: the writing is too short to hit by chance."""
    last = set()
    while steps and process.poll() is None:
        now = set(folder.glob(".*.part"))
        steps, last = steps - (now != last), now


def kill_runs(folder, kills, concepts):
    """Returns how often each set of files was found to be new."""
    prepare(folder, concepts)
    old = snapshot(folder)
    subprocess.run(COMMAND, cwd=folder, check=True)
    new = snapshot(folder)
    assert b"Entschieden" in new["v.de.ttl"]
    assert b"Berichtigt" in new["v.de.ttl"]

    chance, seen = random.Random(0), Counter()
    for _ in range(kills):
        for name, content in old.items():
            (folder / name).write_bytes(content)
        process = subprocess.Popen(COMMAND, cwd=folder)
        steps = chance.randrange(6)
        wait_for_step(folder, process, steps)
        time.sleep(chance.uniform(0, 0.003 if steps else 0.5))
        process.kill()
        process.wait()
        found = snapshot(folder)
        assert all(found[name] in (old[name], new[name]) for name in FILES)
        seen[tuple(name for name in FILES if found[name] != old[name])] += 1
        ontoloc.Translator(glossaries=folder / "terms.tsv").translate(folder / "v.ttl", "de")
        assert all(snapshot(folder)[name] == new[name] for name in FILES[:3])
        assert not any(folder.glob(".*.part"))
    return seen


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        given = [int(argument) for argument in sys.argv[1:]]
        for files, times in kill_runs(Path(scratch), *given, *(50, 2000)[len(given) :]).items():
            sys.stdout.write(f"{times} kills left new: {', '.join(files) or 'nothing'}\n")
