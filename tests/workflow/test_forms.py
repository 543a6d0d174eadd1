"""The whole round, in the forms that labels take."""

from pathlib import Path

import pytest
import rdflib

from ontoloc.ledger import Action, State

PREFIXES = """
@prefix : <http://example.org/> .
@prefix obo: <http://purl.obolibrary.org/obo/> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
"""
XL = ':r xl:prefLabel :p ; xl:altLabel :s . :p xl:literalForm "river"@en . :s xl:literalForm "stream"@en . '
PLAIN = ':r skos:prefLabel "river"@en ; skos:altLabel "stream"@en . '
FORMS = {
    "plain": PLAIN,
    "xl": XL,
    "twins": XL + PLAIN + ':r rdfs:label "river"@en . ',
    "two labels": ':r a owl:Class ; rdfs:label "river"@en-GB, "stream"@en-GB . ',
    "obo": 'obo:X_1 a owl:Class ; rdfs:label "river" ; oio:hasExactSynonym "stream" . ',
    "derived": ":River a owl:Class . :Stream a owl:Class . ",
}


def german(name):
    return {
        str(value) for value in rdflib.Graph().parse(name).objects() if getattr(value, "language", "") == "de"
    }


@pytest.mark.parametrize("suffix", ["ttl", "rdf", "jsonld"])
@pytest.mark.parametrize("form", FORMS)
def test_edits_decisions_and_adoption(folder, form, suffix):
    syntax = {"ttl": "turtle", "rdf": "xml", "jsonld": "json-ld"}[suffix]
    source, output = f"v.{suffix}", f"v.de.{suffix}"
    rdflib.Graph().parse(data=PREFIXES + FORMS[form] + ':l skos:prefLabel "lake"@en .').serialize(
        source, syntax
    )
    folder.run(f"translate {source} --to de")
    river, stream = (
        next(name for name in folder.rows() if name.lower() == word) for word in ("river", "stream")
    )
    folder.change(output, "Strom", "Bach")
    folder.decide(river, Action.ADD_SYNONYM, "Wasserlauf")
    for _ in range(2):
        folder.run(f"apply {source} --to de")
    folder.change(output, "Wasserlauf", "Gewässer")
    folder.run(f"apply {source} --to de")
    states = {
        river: State.PROPOSED,
        stream: State.APPROVED,
        "Wasserlauf": State.APPROVED,
        "lake": State.PROPOSED,
    }
    assert {name: row.state for name, row in folder.rows().items()} == states
    assert german(output) == {"Fluss", "Bach", "Gewässer", "See"}

    rdflib.Graph().parse(output).serialize(source, syntax)
    folder.run(f"translate {source} --to de")
    assert {name: row.state for name, row in folder.rows().items() if row.adopted} == states
    assert len(rdflib.Graph().parse(output)) == len(rdflib.Graph().parse(source))


@pytest.mark.parametrize("text", ["</script>", "=1+1", "NA", "007", "a\tb", "a\nb", 'a "b" \\'])
def test_awkward_text_stays_text_from_the_input_to_the_output(folder, text):
    graph = rdflib.Graph().add((rdflib.URIRef("urn:a"), rdflib.SKOS.prefLabel, rdflib.Literal("lake", "en")))
    graph.serialize("v.ttl")
    folder.run("translate v.ttl --to de")
    folder.decide("lake", text=text)
    graph.set((rdflib.URIRef("urn:a"), rdflib.SKOS.prefLabel, rdflib.Literal(text, "en"))).serialize("v.ttl")
    for _ in range(2):
        folder.run("apply v.ttl --to de")
    assert (german("v.de.ttl"), folder.rows()[text].text) == ({text}, text)


def test_an_obo_file_gets_its_labels_in_a_file_of_their_own(folder):
    Path("x.obo").write_text("format-version: 1.2\nontology: x\n\n[Term]\nid: X:0000001\nname: river\n")
    folder.run("translate x.obo --to de")
    assert "\nX:0000001\trdfs:label\t" in Path("x.de.babelon.tsv").read_text()
    assert "Fluss" in Path("x.de.owl").read_text()
    folder.run("translate x.obo --to de --in-place", 2)
