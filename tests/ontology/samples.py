"""One small vocabulary in every syntax, and the steps that most tests share."""

from ontoloc.ontology import Addition, ReadOptions, read_document, write_document

EX = "http://example.org/zoo#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOSXL = "http://www.w3.org/2008/05/skos-xl#"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"

PREFIXES = f"""@prefix : <{EX}> .
@prefix skos: <{SKOS}> .
@prefix xl: <{SKOSXL}> .
@prefix rdfs: <{RDFS}> .
@prefix owl: <{OWL}> .
"""
_TRIPLES = [
    f"<{EX}cat> <{RDF}type> <{OWL}Class>",
    f'<{EX}cat> <{RDFS}label> "cat"@en',
    f"<{EX}cat> <{RDFS}subClassOf> <{EX}animal>",
    f"<{EX}animal> <{RDF}type> <{OWL}Class>",
    f'<{EX}animal> <{RDFS}label> "animal"@en',
]
_TURTLE = """:cat a owl:Class ; rdfs:label "cat"@en ; rdfs:subClassOf :animal .  # a comment
:animal a owl:Class ; rdfs:label "animal"@en .
"""
RDF_XML_BODY = f"""  <owl:Class rdf:about="{EX}cat">
    <rdfs:label xml:lang="en">cat</rdfs:label>
    <rdfs:subClassOf rdf:resource="{EX}animal"/>
  </owl:Class>
  <owl:Class rdf:about="{EX}animal">
    <rdfs:label xml:lang="en">animal</rdfs:label>
  </owl:Class>
"""
NAMESPACES = f'xmlns:rdf="{RDF}" xmlns:rdfs="{RDFS}" xmlns:owl="{OWL}"'
JSON_CONTEXT = f'{{"zoo": "{EX}", "rdfs": "{RDFS}", "owl": "{OWL}"}}'
JSON_NODES = """[
    {"@id": "zoo:cat", "@type": "owl:Class", "rdfs:label": {"@value": "cat", "@language": "en"},
     "rdfs:subClassOf": {"@id": "zoo:animal"}},
    {"@id": "zoo:animal", "@type": "owl:Class", "rdfs:label": {"@value": "animal", "@language": "en"}}
  ]"""

SAMPLES = {
    "ttl": PREFIXES + _TURTLE,
    "trig": f"{PREFIXES}:graph {{\n{_TURTLE}}}\n",
    "nt": "".join(f"{triple} .\n" for triple in _TRIPLES),
    "nq": "".join(f"{triple} <{EX}graph> .\n" for triple in _TRIPLES),
    "rdf": f'<?xml version="1.0"?>\n<rdf:RDF {NAMESPACES}>\n{RDF_XML_BODY}</rdf:RDF>\n<!-- the end -->\n',
    "jsonld": f'{{\n  "@context": {JSON_CONTEXT},\n  "@graph": {JSON_NODES}\n}}\n',
    "owx": f"""<?xml version="1.0"?>
<Ontology xmlns="{OWL}" xml:base="http://example.org/zoo" ontologyIRI="http://example.org/zoo">
    <Prefix name="rdfs" IRI="{RDFS}"/>
    <Declaration><Class IRI="#cat"/></Declaration>
    <Declaration><Class IRI="#animal"/></Declaration>
    <SubClassOf><Class IRI="#cat"/><Class IRI="#animal"/></SubClassOf>
    <AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:label"/>
        <IRI>#cat</IRI><Literal xml:lang="en">cat</Literal></AnnotationAssertion>
    <AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:label"/>
        <IRI>#animal</IRI><Literal xml:lang="en">animal</Literal></AnnotationAssertion>
</Ontology>
""",
    "ofn": f"""Prefix(:=<{EX}>)
Prefix(rdfs:=<{RDFS}>)
Ontology(<http://example.org/zoo>
Declaration(Class(:cat))
Declaration(Class(:animal))
SubClassOf(:cat :animal)
AnnotationAssertion(rdfs:label :cat "cat"@en)
AnnotationAssertion(rdfs:label :animal "animal"@en)
)
# the end (of the file)
""",
    "omn": f"""Prefix: : <{EX}>
Prefix: rdfs: <{RDFS}>
Ontology: <http://example.org/zoo>
Class: :cat
    Annotations: rdfs:label "cat"@en
    SubClassOf: :animal
Class: :animal
    Annotations: rdfs:label "animal"@en
""",
}
OBO = """format-version: 1.2
ontology: zoo

[Term]
id: ZOO:1
name: cat
synonym: "house cat" EXACT []
synonym: "feline" BROAD []
is_a: ZOO:2 ! animal

[Term]
id: ZOO:2
name: animal
"""


def save(folder, name, content):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read_turtle(folder, body, **options):
    return read_document(save(folder, "zoo.ttl", PREFIXES + body), ReadOptions(**options))


def source_texts(document):
    return sorted(label.text for _, label in document.sources())


def made_up(document, language="de", provenance=None):
    """A translation of every source: its text after the language's name."""
    return [
        Addition(concept.iri, label, f"{language} {label.text}", language, provenance)
        for concept, label in document.sources()
    ]


def translate(path, language="de", provenance=None, options=None, **writing):
    document = read_document(path, options or ReadOptions())
    output = document.output_path([language], writing.get("labels_only", False))
    write_document(document, made_up(document, language, provenance), output, **writing)
    return document, output


def only_inserts(before, after):
    """Whether every item of ``before`` is still there, in order."""
    remaining = iter(after)
    return all(item in remaining for item in before)
