"""Rebuild t5-pieces-de.txt: the part of T5's vocabulary that German needs.

    python -m models.build_pieces DATA

The pieces that T5 writes when it translates the open sets are examples of the language. A logistic regression
on their embeddings then finds the pieces that are like them. Only lower-case words of other languages go, so
the model can still copy names and spell anything.

French has no such list. It shares too many lower-case words with English, and medical labels suffered.
"""

import argparse
from pathlib import Path

import numpy as np

from models.open_sets import open_sets
from ontoloc.nmt import find_model, weights_folder
from ontoloc.nmt.decoder import Decoder, Search
from ontoloc.nmt.network import load_network
from ontoloc.translation.ranker import sigmoid

MODEL = "google-t5/t5-small"
LIKELIEST = 10_000


def needed_pieces(data: Path) -> list[str]:
    pairs = [pair for dataset in open_sets(data).values() for pair in dataset.pairs]
    decoder = Decoder(find_model(MODEL, "en", "de", whole=True).folder)
    texts = [best.text for _, (best,) in decoder.decode([pair.source for pair in pairs], Search(1, 1))]
    texts += [pair.target for pair in pairs]
    network = load_network(weights_folder(MODEL), "en", "de")
    seen = np.zeros(len(network.pieces))
    seen[[index for text in texts for index in network.target_ids(text)]] = 1

    table = network.model.get_input_embeddings().weight[: len(seen)].detach().numpy()
    inputs = np.column_stack([(table - table.mean(0)) / table.std(0) / 8, np.ones(len(seen))])
    weights = np.zeros(inputs.shape[1])
    for _ in range(7):  # Newton's method
        chance = sigmoid(inputs @ weights)
        hessian = (inputs.T * (chance * (1 - chance))) @ inputs + np.eye(len(weights))
        weights -= np.linalg.solve(hessian, inputs.T @ (chance - seen) + weights)
    likeliest = set(np.argsort(-(inputs @ weights + 100 * seen))[:LIKELIEST].tolist())
    return [piece for index, piece in enumerate(network.pieces) if index in likeliest or spells(piece)]


def spells(piece: str) -> bool:
    return len(piece) <= 3 or piece[0] != "\u2581" or not piece[1].islower()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    pieces = needed_pieces(parser.parse_args().data)
    Path(__file__).with_name("t5-pieces-de.txt").write_text("\n".join(pieces) + "\n", encoding="utf-8")
    print(f"{len(pieces):,} pieces")
