"""The public sets whose licences allow shipping what is learnt from them."""

from collections.abc import Collection
from pathlib import Path

from ontoloc.evaluation import Dataset, read_dataset

OPEN_SETS = ("stw", "iconclass", "gndo")


def open_sets(data: Path, without: Collection[str] = ()) -> dict[str, Dataset]:
    """Folds 1 to 4 of each set. Fold 0 is for testing."""
    return {
        name: read_dataset([data / "pairs" / "en-de" / f"{name}.tsv"], "en", "de").split(0)[0]
        for name in OPEN_SETS
        if name not in without
    }
