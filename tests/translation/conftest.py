import pytest

from ontoloc.concepts import Concept, Label, Role, Vocabulary
from ontoloc.proposals import Context, Request
from ontoloc.translation import Engine, EngineSettings

T5 = "google-t5/t5-small"
PREFERRED = "http://www.w3.org/2004/02/skos/core#prefLabel"


def vocabulary_of(paths):
    """Each path is a label, or labels from the top down: ``rivers > bank``. A concept's IRI is its path."""
    concepts = {}
    for path in paths:
        steps = path.split(" > ")
        for depth, text in enumerate(steps, 1):
            iri, parents = " > ".join(steps[:depth]), (" > ".join(steps[: depth - 1]),) if depth > 1 else ()
            concepts[iri] = Concept(iri, (Label(PREFERRED, text, "en", Role.PREFERRED),), parents)
    return Vocabulary(concepts)


@pytest.fixture(scope="session")
def vocabulary():
    return vocabulary_of


@pytest.fixture(scope="session")
def engine():
    """Makes engines that share one loaded t5-small for each language."""
    loaded = {}

    def make(target="de", **settings):
        made = Engine("en", target, EngineSettings(T5, **settings))
        made.resources.decoder = loaded.setdefault(target, made.resources).decoder
        return made

    return make


@pytest.fixture(scope="session")
def translate(engine):
    """The proposal for each concept of the paths, by path."""

    def run(*paths, target="de", trusted=(), **settings):
        concepts = vocabulary_of(paths)
        taken = {pair.concept: pair.target for pair in trusted}
        requests = [
            Request(iri, c.labels[0].text) for iri, c in concepts.concepts.items() if iri not in taken
        ]
        proposals = engine(target, **settings).propose(requests, Context(concepts, trusted, taken))
        return {request.concept: proposal for request, proposal in proposals}

    return run


@pytest.fixture
def terms(tmp_path):
    """Writes a table of terms, and gives it as the settings take it."""

    def write(*rows, header="en\tde"):
        path = tmp_path / f"terms-{len(list(tmp_path.iterdir()))}.tsv"
        path.write_text("\n".join([header, *rows]) + "\n", encoding="utf-8")
        return (path,)

    return write
