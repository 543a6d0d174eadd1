"""Whether a glossary is followed, and whether `audit` finds labels that were swapped.

glossary: 200 pairs of the other folds, drawn from those whose source occurs inside a label of the test fold.
audit: 5% of STW's German labels change places with a sibling's.
"""

import argparse
import random
from dataclasses import replace
from itertools import chain
from statistics import mean

from harness import options, print_header, print_row, read_set, scratch
from inputs import write_pairs

from ontoloc.concepts import Pair
from ontoloc.evaluation import Tally, answer, score
from ontoloc.terminology import Entry
from ontoloc.translation import Engine, EngineSettings
from ontoloc.translation.glossary import Glossary
from ontoloc.translation.grammar import grammar_of

TERMS = 200
SWAPPED = 0.05
TOP = 0.1


def main() -> None:
    args = options(__doc__, ["glossary", "audit"]).parse_args()
    if "glossary" in args.only:
        columns = (
            "Whole labels followed",
            "Longer labels",
            "Followed",
            "Without it",
            "chrF",
            "Without it",
            "References that follow it",
            "chrF on those",
            "Without it",
        )
        print_header(f"A glossary of {TERMS} terms, in per cent, on fold {args.fold}", "Set", *columns)
        for name, target in ("thesoz", "de"), ("stw", "de"), ("gemet", "de"), ("thesoz", "fr"):
            follow(args, name, target)
    if "audit" in args.only:
        audit(args)


def follow(args: argparse.Namespace, name: str, target: str) -> None:
    others, test = read_set(args.data, name, target).split(args.fold)
    grammars = grammar_of("en"), grammar_of(target)
    everything = Glossary((Entry(*pair[:2], concept=pair.concept) for pair in others.pairs), *grammars)
    occurring = {term.concept for pair in test.pairs for term in everything.inside(pair.source)}
    pool = [pair for pair in others.pairs if pair.concept in occurring]
    drawn = replace(others, pairs=tuple(random.Random(0).sample(pool, TERMS)))
    glossary = Glossary((Entry(*pair[:2]) for pair in drawn.pairs), *grammars)
    longer = replace(test, pairs=tuple(pair for pair in test.pairs if glossary.inside(pair.source)))
    with scratch(args.work) as folder:
        write_pairs(folder / "glossary.tsv", drawn)
        bound = Engine("en", target, EngineSettings(args.base, glossaries=(folder / "glossary.tsv",)))
        whole = score(drawn, answer(bound, drawn)).exact_cased
        results = answer(bound, longer), answer(Engine("en", target, EngineSettings(args.base)), longer)

    def follows(pair: Pair, text: str) -> bool:
        return not glossary.breaches(text, glossary.inside(pair.source))

    shares = [100.0 * mean(map(follows, longer.pairs, (one.text for one in found))) for found in results]
    tallies = [Tally.of(longer, found) for found in results]
    agreeing = [follows(pair, pair.target) for pair in longer.pairs]
    print_row(
        f"{name}, {target}",
        *(whole, len(longer), *shares),
        *(tally.scores().chrf for tally in tallies),
        100.0 * mean(agreeing),
        *(tally.scores(agreeing).chrf for tally in tallies),
    )


def audit(args: argparse.Namespace) -> None:
    dataset, dice = read_set(args.data, "stw"), random.Random(args.fold)
    places = {pair.concept: index for index, pair in enumerate(dataset.pairs)}
    families = [
        [places[iri] for iri in iris if iri in places] for iris in dataset.vocabulary.children.values()
    ]
    couples = [two for family in families for two in _couples(dice.sample(family, len(family)))]
    chosen = dice.sample(couples, round(SWAPPED * len(dataset) / 2))
    pairs = list(dataset.pairs)
    for one, other in chosen:
        pairs[one], pairs[other] = (
            pairs[a]._replace(target=pairs[b].target) for a, b in ((one, other), (other, one))
        )
    swapped, spoilt = set(chain.from_iterable(chosen)), replace(dataset, pairs=tuple(pairs))
    print_header(
        "Swapped labels among the most doubtful tenth of STW", "Fusion", "Swapped", "Found, per cent"
    )
    # The shipped module has learnt from STW, so the figure without it is the fair one.
    for fusion in False, True:
        judged = Engine("en", "de", EngineSettings(args.base, fusion=fusion)).judge(
            pairs, spoilt.context(spoilt)
        )
        doubtful = sorted(range(len(pairs)), key=lambda index: judged[index].confidence)[
            : round(TOP * len(pairs))
        ]
        print_row(
            "yes" if fusion else "no", len(swapped), 100 * len(swapped.intersection(doubtful)) / len(swapped)
        )


def _couples(indexes: list[int]) -> list[tuple[int, int]]:
    return list(zip(indexes[::2], indexes[1::2], strict=False))


if __name__ == "__main__":
    main()
