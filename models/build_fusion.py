"""Rebuild fusion-en-de/: the disentanglement module that rescores for models without one of their own.

    python -m models.build_fusion DATA [--without SET] [-o DIR]

It learns from folds 1 to 4 of the open sets, and from t5-small's wrong translations of their short labels.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from models.open_sets import OPEN_SETS, open_sets
from ontoloc.concepts import Pair
from ontoloc.disentangle.standalone import build_module
from ontoloc.nmt import find_model
from ontoloc.nmt.decoder import Decoder, Search

MODEL = "google-t5/t5-small"
SHORT = 3  # words; longer labels are slow to translate, and nearly all their candidates are wrong


def build_fusion(pairs: Sequence[Pair], folder: Path) -> None:
    texts = sorted({pair.source for pair in pairs if len(pair.source.split()) <= SHORT})
    decoder = Decoder(find_model(MODEL, "en", "de").folder, "cpu")
    candidates = {
        texts[index]: [hypothesis.text.removesuffix(".") for hypothesis in hypotheses]
        for index, hypotheses in decoder.decode(texts, Search(beam=3, hypotheses=4))
    }
    build_module(pairs, "en", "de", folder, candidates)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--without", choices=OPEN_SETS, action="append", default=[], help="leave a set out")
    parser.add_argument("-o", "--output", type=Path, default=Path(__file__).with_name("fusion-en-de"))
    arguments = parser.parse_args()
    learnt = [pair for one in open_sets(arguments.data, arguments.without).values() for pair in one.pairs]
    build_fusion(learnt, arguments.output)
    print(f"{arguments.output}: learnt from {len(learnt):,} pairs")
