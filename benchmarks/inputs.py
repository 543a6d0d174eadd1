"""Build the files that the benchmarks translate, once, into the work folder."""

import csv
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from harness import options, read_set
from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, parse, serialize

from ontoloc.evaluation import Dataset
from ontoloc.files import replacing
from ontoloc.languages import covers

SKOS = "http://www.w3.org/2004/02/skos/core#"
_TYPE = NamedNode("http://www.w3.org/1999/02/22-rdf-syntax-ns#type")
_LITERAL_FORM = NamedNode("http://www.w3.org/2008/05/skos-xl#literalForm")

# Preferred labels and parents from pairs/, and two whole vocabularies without their German.
FILES = {
    "stw": "stw-en.ttl",
    "gemet": "gemet-en.ttl",
    "icd10": "icd10-en.ttl",
    "thesoz": "thesoz.rdf",
    "stw-full": "stw.rdf",
}


def input_file(data: Path, work: Path, name: str) -> Path:
    path = work / FILES[name]
    if path.exists():
        return path
    work.mkdir(parents=True, exist_ok=True)
    if name == "thesoz":
        with zipfile.ZipFile(data / "vocabularies" / "thesoz_0_93.zip") as archive:
            _write_without_german(path, archive.read("thesoz_0_93.ttl"))
    elif name == "stw-full":
        _write_without_german(path, (data / "vocabularies" / "stw-skos.ttl").read_bytes())
    else:
        write_english(path, read_set(data, name))
    return path


def write_english(path: Path, dataset: Dataset) -> None:
    concepts = dataset.vocabulary.concepts
    write_skos(path, ((pair.concept, pair.source, concepts[pair.concept].parents) for pair in dataset.pairs))


def write_pairs(path: Path, dataset: Dataset) -> None:
    concepts = dataset.vocabulary.concepts
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, delimiter="\t")
        table.writerow([dataset.source, dataset.target, "iri", "parent_iri"])
        table.writerows([*pair, next(iter(concepts[pair.concept].parents), "")] for pair in dataset.pairs)


def write_skos(path: Path, concepts: Iterable[tuple[str, str, Iterable[str]]]) -> None:
    """Write concepts, each an IRI with its English label and its parents, as Turtle."""

    def triples() -> Iterator[Triple]:
        for iri, label, parents in concepts:
            concept = NamedNode(iri)
            yield Triple(concept, _TYPE, NamedNode(SKOS + "Concept"))
            yield Triple(concept, NamedNode(SKOS + "prefLabel"), Literal(label, language="en"))
            yield from (Triple(concept, NamedNode(SKOS + "broader"), NamedNode(other)) for other in parents)

    with replacing(path) as scratch:
        serialize(triples(), scratch, RdfFormat.TURTLE, prefixes={"skos": SKOS})


def _write_without_german(path: Path, turtle: bytes) -> None:
    """A German SKOS-XL label goes with every statement about it, so none is left without its text."""
    parser = parse(turtle, RdfFormat.TURTLE)
    triples = [quad.triple for quad in parser]
    german = {one.object for one in triples if covers("de", getattr(one.object, "language", None) or "")}
    german |= {one.subject for one in triples if one.predicate == _LITERAL_FORM and one.object in german}
    kept = [one for one in triples if one.subject not in german and one.object not in german]
    kept.sort(key=lambda one: one.subject.value)  # one element for each subject, as editors write them
    with replacing(path) as scratch:
        serialize(kept, scratch, RdfFormat.RDF_XML, prefixes=parser.prefixes)


if __name__ == "__main__":
    args = options(__doc__, list(FILES)).parse_args()
    for chosen in args.only:
        print(input_file(args.data, args.work, chosen))
