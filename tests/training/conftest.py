from functools import cache

import pytest
import torch

from tests.training import toy


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    """Tiny models are only slowed down by more."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(before)


@pytest.fixture(scope="session")
def untrained(tmp_path_factory):
    return cache(lambda family: toy.untrained(family, tmp_path_factory.mktemp(family)))


@pytest.fixture(scope="session")
def table(tmp_path_factory):
    return toy.write_table(tmp_path_factory.mktemp("labels") / "labels.tsv")
