"""Which labels and relations are read, and which of the labels are chosen."""

import pytest

from ontoloc.concepts import Role
from ontoloc.errors import UsageError
from ontoloc.ontology import ReadOptions, Skip, read_document, read_vocabulary
from ontoloc.ontology.local_names import derive_label
from ontoloc.progress import Observer
from tests.ontology.samples import EX, OBO, OWL, PREFIXES, SAMPLES, SKOS, read_turtle, save, source_texts


@pytest.mark.parametrize("name", ["zoo.{}", "zoo.owl"])
@pytest.mark.parametrize("suffix", SAMPLES)
def test_every_syntax_is_recognised_by_its_content(tmp_path, suffix, name):
    document = read_document(save(tmp_path, name.format(suffix), SAMPLES[suffix]))
    assert source_texts(document) == ["animal", "cat"]
    assert document.vocabulary.concepts[EX + "cat"].parents == (EX + "animal",)


@pytest.mark.parametrize("text", [OBO, OBO.rstrip(), OBO.replace("\n", "\r")])
def test_obo_gives_names_and_exact_synonyms(tmp_path, text):
    document = read_document(save(tmp_path, "zoo.obo", text))
    assert source_texts(document) == ["animal", "cat", "house cat"]
    assert document.prefers_labels_only


KINDS = """:cat skos:prefLabel "cat"@en, "Katze"@de ; skos:altLabel "puss"@en-GB, "kitty" ;
    skos:hiddenLabel "catt"@en ; skos:definition "A small feline."@en ; rdfs:comment "Check this."@en ;
    :slogan "purrs"@en ; skos:notation "1" .
:dodo skos:prefLabel "dodo"@en ; owl:deprecated true .
skos:Concept rdfs:label "Concept"@en .
[] skos:prefLabel "nobody"@en .
:orphan xl:literalForm "stray"@en .
"""


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "cat kitty puss"),
        ({"notes": True}, "A small feline. cat kitty puss"),
        ({"hidden": True}, "cat catt kitty puss"),
        ({"deprecated": True}, "cat dodo kitty puss"),
        ({"foreign": True}, "Concept cat kitty puss"),
        ({"properties": ("skos:prefLabel",)}, "cat"),
        ({"properties": (":slogan", SKOS + "altLabel")}, "kitty purrs puss"),
        ({"source": "de"}, "Katze kitty"),
        ({"source": "en-GB"}, "kitty puss"),
    ],
)
def test_options_choose_the_sources(tmp_path, options, expected):
    assert " ".join(source_texts(read_turtle(tmp_path, KINDS, **options))) == expected


def test_what_is_left_out_is_counted_and_stays_as_context(tmp_path):
    document = read_turtle(tmp_path, KINDS)
    counts = document.counts
    assert (counts.untagged, counts.hidden, counts.blank_nodes, counts.orphans) == (1, 1, 1, {"en": 1})
    assert counts.skipped == {Skip.DEPRECATED: 1, Skip.FOREIGN: 1}
    assert document.vocabulary.concepts[EX + "dodo"].name("en") == "dodo"
    assert "A small feline." in document.vocabulary.concepts[EX + "cat"].texts("en", Role.NOTE)


@pytest.mark.parametrize("options", [{"properties": ("skos:prefLable",)}, {"root": ":unicorn"}])
def test_a_name_that_is_not_in_the_vocabulary_is_refused(tmp_path, options):
    with pytest.raises(UsageError, match=r"prefLable|unicorn"):
        read_turtle(tmp_path, KINDS, **options)


def test_a_well_known_vocabulary_is_not_foreign_to_itself(tmp_path):
    terms = "".join(f'<http://xmlns.com/foaf/0.1/{name}> rdfs:label "{name}" .\n' for name in ("age", "nick"))
    assert source_texts(read_turtle(tmp_path, terms + 'skos:Concept rdfs:label "Concept" .')) == [
        "age",
        "nick",
    ]


def test_subproperties_count_even_when_they_are_declared_last(tmp_path):
    body = """:cat :name "cat"@en ; :term [ xl:literalForm "puss"@en ] .
        :name rdfs:subPropertyOf :title . :title rdfs:subPropertyOf skos:prefLabel, :name .
        :term rdfs:subPropertyOf xl:altLabel ."""
    found = [(label.text, label.role) for _, label in read_turtle(tmp_path, body).sources()]
    assert found == [("cat", Role.PREFERRED), ("puss", Role.SYNONYM)]


def test_twins_and_regional_spellings_make_one_source(tmp_path):
    body = """:c skos:prefLabel "colour"@en-GB, "color"@en-US ; rdfs:label "colour"@en-GB ;
        xl:prefLabel [ xl:literalForm "colour"@en-GB ] ; skos:altLabel "hue"@en-GB, "hue"@en-US ."""
    assert source_texts(read_turtle(tmp_path, body)) == ["colour", "hue"]


def test_a_second_rdfs_label_is_a_synonym(tmp_path):
    concept = read_turtle(tmp_path, ':c rdfs:label "cat", "puss" .').vocabulary.concepts[EX + "c"]
    assert (concept.name("en"), concept.texts("en", Role.SYNONYM)) == ("cat", ["puss"])


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("hasTopping", "has topping"),
        ("SpicyRedMeat", "Spicy red meat"),
        ("has_HTMLPage", "has HTML page"),
        ("sea%20level", "sea level"),
        ("ÖlQuelle", "Öl quelle"),
        ("Level2Cache", "Level 2 cache"),
        *(
            (opaque, None)
            for opaque in ("SYMP_0000462", "c_1234", "10034303", "concept12", "abc3def9-e1a", "")
        ),
    ],
)
def test_readable_local_names_become_words(name, expected):
    assert derive_label(EX + name) == expected


def test_entities_without_a_source_label_take_a_derived_one(tmp_path):
    body = """:BigCat a owl:Class ; rdfs:label "Raubkatze"@de . :Leo a :BigCat . :X001 a owl:Class .
        <http://elsewhere.example/Animal> a owl:Class . :undeclared :eats :Leo ."""
    document = read_turtle(tmp_path, body)
    assert [(label.text, label.derived) for _, label in document.sources()] == [
        ("Big cat", True),
        ("Leo", True),
    ]
    assert document.counts.skipped == {Skip.OPAQUE: 1, Skip.FOREIGN: 1}


TREE = """:a skos:prefLabel "a" ; skos:narrower :b ; skos:broader :b, :a ; skos:exactMatch :e .
:b skos:prefLabel "b" .
:c rdfs:label "c" ; rdfs:subClassOf :b, [ owl:onProperty :part_of ; owl:someValuesFrom :d ],
    [ owl:onProperty :eats ; owl:someValuesFrom :e ] .
:d rdfs:label "d" ; skos:topConceptOf :scheme ; <http://purl.org/dc/terms/isReplacedBy> :e .
:e rdfs:label "e" ; rdfs:subPropertyOf :undescribed .
"""


def test_the_hierarchy_has_cycles_several_parents_and_parts(tmp_path):
    concepts = read_turtle(tmp_path, TREE).vocabulary.concepts
    parents = {
        iri[-1]: " ".join(p.removeprefix(EX) for p in concept.parents) for iri, concept in concepts.items()
    }
    assert parents == {"a": "b", "b": "a", "c": "b d", "d": "", "e": "undescribed"}
    assert concepts[EX + "e"].matches == (EX + "a",)
    assert concepts[EX + "d"].replaced_by == (EX + "e",)


@pytest.mark.parametrize(("root", "expected"), [(":b", "a b c"), (EX + "c", "c"), (":scheme", "c d")])
def test_a_root_limits_the_work_to_its_branch(tmp_path, root, expected):
    assert " ".join(source_texts(read_turtle(tmp_path, TREE, root=root))) == expected


def test_files_of_one_language_each_are_merged(tmp_path):
    english = save(tmp_path, "en.rdf", SAMPLES["rdf"])
    german = save(tmp_path, "de.ttl", PREFIXES + ':cat rdfs:label "Katze"@de . :dog rdfs:label "dog"@en .')
    assert read_vocabulary([english, german]).concepts[EX + "cat"].name("de") == "Katze"
    document = read_document(english, ReadOptions(existing=(german,)))
    assert document.vocabulary.concepts[EX + "cat"].name("de") == "Katze"
    assert source_texts(document) == ["animal", "cat"]


def test_local_imports_are_context_on_request(tmp_path):
    warnings = []
    observer = Observer()
    observer.warn = warnings.append
    (tmp_path / "my imports").mkdir()
    save(tmp_path, "my imports/top.ttl", PREFIXES + ':X1 rdfs:label "being" . :top owl:imports :main .')
    save(tmp_path, "near.ttl", PREFIXES + ':X2 rdfs:label "pet" .')
    catalog = f"""<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog"><group>
        <uri name="{EX}top" uri="my%20imports/top.ttl"/>
        <uri name="{EX}main" uri="main.ttl"/></group></catalog>"""
    save(tmp_path, "catalog-v001.xml", catalog)
    body = """:main owl:imports :top, :near, :far . :X1 a owl:Class .
        :cat rdfs:label "cat" ; rdfs:subClassOf :X1, :X2 ."""
    main = save(tmp_path, "main.ttl", PREFIXES + body)

    assert read_document(main).vocabulary.concepts[EX + "X1"].labels == ()
    document = read_document(main, ReadOptions(imports=True), observer)
    vocabulary = document.vocabulary
    assert [parent.name("en") for parent in vocabulary.parents(vocabulary.concepts[EX + "cat"])] == [
        "being",
        "pet",
    ]
    assert source_texts(document) == ["cat"]
    assert [EX + "far" in warning for warning in warnings] == [True]


def test_owl_xml_keeps_its_iris_whole(tmp_path):
    label = """<AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:label"/>
        <IRI>{}</IRI><Literal>{}</Literal></AnnotationAssertion>"""
    iris = {
        "#a": "http://example.org/base#a",
        "urn:zoo:b": "urn:zoo:b",
        "http://example.org/c/": "http://example.org/c/",
    }
    axioms = "".join(
        f'<Declaration><Class IRI="{iri}"/></Declaration>' + label.format(iri, "x") for iri in iris
    )
    text = f'<Ontology xmlns="{OWL}" xml:base="http://example.org/base">{axioms}</Ontology>'
    assert set(read_document(save(tmp_path, "zoo.owx", text)).vocabulary.concepts) == set(iris.values())


@pytest.mark.parametrize(
    ("name", "labels_only", "expected"),
    [
        ("zoo.ttl", None, "zoo.de.ttl"),
        ("zoo.v1.2.rdf", None, "zoo.v1.2.de.rdf"),
        ("zoo.ofn", False, "zoo.de.ofn"),
        ("zoo.ofn", True, "zoo.de.owl"),
        ("zoo.obo", None, "zoo.de.owl"),
    ],
)
def test_the_output_is_named_after_the_input(tmp_path, name, labels_only, expected):
    document = read_document(save(tmp_path, name, SAMPLES.get(name.rpartition(".")[2], OBO)))
    assert document.output_path(["de"], labels_only) == tmp_path / expected
