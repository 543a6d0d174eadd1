"""Any label text survives every syntax, and an output that was mangled afterwards never causes a crash.

Run from the project's root: ``python -m tests.fuzz.fuzz_block -max_total_time=600``.
"""

import re
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["ontoloc"]):
    from ontoloc.errors import OntolocError
    from ontoloc.ontology import Provenance, read_document, read_output, write_document
    from tests.ontology.samples import SAMPLES, made_up, save

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@atheris.instrument_func
def check(documents, data):
    fuzzed = atheris.FuzzedDataProvider(data)
    document = fuzzed.PickValueInList(documents)
    place, cut, provenance = (
        fuzzed.ConsumeIntInRange(0, 3000),
        fuzzed.ConsumeIntInRange(0, 99),
        fuzzed.ConsumeBool(),
    )
    text = fuzzed.ConsumeBytes(200).decode(errors="ignore")
    if not text.strip() or (document.path.suffix in (".rdf", ".owx") and NOT_IN_XML.search(text)):
        return
    output = document.output_path(["de"])
    additions = [
        new._replace(text=text) for new in made_up(document, "de", Provenance(text) if provenance else None)
    ]
    write_document(document, additions, output)
    earlier = read_output(document, output, ["de"])
    assert ([label.text for label in earlier.labels], earlier.edited) == ([text, text], False)

    written = output.read_bytes()
    place %= len(written)
    output.write_bytes(written[:place] + text.encode() + written[place + cut :])
    try:
        read_output(document, output, ["de"])
        reopened = read_document(output, reopen=["de"])
        write_document(reopened, made_up(reopened, "fr"), output)
    except OntolocError:
        return


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        read = [read_document(save(Path(folder), f"zoo.{suffix}", text)) for suffix, text in SAMPLES.items()]
        atheris.Setup(sys.argv, lambda data: check(read, data))
        atheris.Fuzz()
