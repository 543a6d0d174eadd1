import pytest

from ontoloc.concepts import Concept, Label, Pair, Role, Vocabulary
from ontoloc.evaluation import Dataset


@pytest.fixture(scope="session")
def dataset_of():
    """Makes a dataset from (English, German) pairs, one concept each."""

    def make(pairs):
        concepts = {
            f"urn:x:{i}": Concept(f"urn:x:{i}", (Label("urn:x:label", source, "en", Role.PREFERRED),))
            for i, (source, _) in enumerate(pairs)
        }
        labelled = tuple(Pair(*pair, iri) for pair, iri in zip(pairs, concepts, strict=True))
        return Dataset(Vocabulary(concepts), labelled, "en", "de")

    return make
