"""Fixtures for every test."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")

# The converted model is kept between runs, and apart from the user's own cache.
os.environ.setdefault("ONTOLOC_CACHE", str(ROOT / ".pytest_cache" / "ontoloc"))


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture(scope="session")
def data():
    """The folder of public vocabularies, which is not part of the project."""
    folder = Path(os.environ.get("ONTOLOC_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("ONTOLOC_DATA does not name a folder of public vocabularies")
    return folder


def pytest_runtest_setup(item):
    if item.get_closest_marker("cuda"):
        import torch

        if not torch.cuda.is_available():
            pytest.skip("there is no GPU")
