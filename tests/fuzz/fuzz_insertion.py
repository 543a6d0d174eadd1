"""Mutated vocabularies in every syntax are either refused clearly or gain exactly their labels.

Run from the project's root: ``python -m tests.fuzz.fuzz_insertion -max_total_time=600``.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["ontoloc"]):
    from ontoloc.errors import InputError, OutputError
    from ontoloc.ontology import Provenance, read_document, read_output, write_document
    from tests.ontology.samples import OBO, SAMPLES, made_up, only_inserts, save

SEEDS = {**SAMPLES, "obo": OBO}


@atheris.instrument_func
def check(folder, data):
    if not data:
        return
    path = save(folder, f"zoo.{list(SEEDS)[data[0] % len(SEEDS)]}", data[1:])
    try:
        document = read_document(path)
    except InputError:
        return
    labels_only = not document.source.syntax.writable
    additions = made_up(document, "tlh", Provenance("model") if data[0] & 0x80 else None)
    output = folder / f"output{path.suffix}"
    try:
        write_document(document, additions, output, labels_only=labels_only)
    except OutputError:
        return
    assert labels_only or only_inserts(path.read_bytes(), output.read_bytes())
    earlier = read_output(document, output, ["tlh"], labels_only=labels_only)
    assert not earlier.edited
    assert {(label.subject, label.text) for label in earlier.labels} == {
        (new.subject, new.text) for new in additions
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as corpus:
        for place, (suffix, text) in enumerate(SEEDS.items()):
            save(Path(corpus), suffix, bytes([place]) + text.encode())
        atheris.Setup([*sys.argv, corpus], lambda data: check(Path(folder), data))
        atheris.Fuzz()
