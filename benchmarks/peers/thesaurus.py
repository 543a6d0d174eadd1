"""The RDF half of both peers: read with rdflib, add a German label for each English one, write."""

from collections.abc import Callable

from rdflib import RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef
from rdflib.util import guess_format

SKOSXL = Namespace("http://www.w3.org/2008/05/skos-xl#")
TASK = "translate English to German: "


def localise(source: str, output: str, translate: Callable[[list[str]], dict[str, str]]) -> None:
    """``translate`` is given each distinct English label once."""
    graph = Graph().parse(source)
    labels = [
        (concept, link, None, text)
        for link in (SKOS.prefLabel, SKOS.altLabel, RDFS.label)
        for concept, text in graph.subject_objects(link)
    ]
    labels += [
        (concept, link, node, graph.value(node, SKOSXL.literalForm))
        for link in (SKOSXL.prefLabel, SKOSXL.altLabel)
        for concept, node in graph.subject_objects(link)
    ]
    english = [label for label in labels if getattr(label[-1], "language", None) == "en"]
    german = translate(sorted({str(text) for *_, text in english}))
    for concept, link, node, text in english:
        literal = Literal(german[str(text)], lang="de")
        if node is None:
            graph.add((concept, link, literal))
        else:
            twin = URIRef(f"{node}-de")
            graph.add((concept, link, twin))
            graph.add((twin, RDF.type, SKOSXL.Label))
            graph.add((twin, SKOSXL.literalForm, literal))
    graph.serialize(output, guess_format(source))
