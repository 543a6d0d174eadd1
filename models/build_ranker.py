"""Rebuild ranker.json: the weights that choose a translation where no model has been trained.

    python -m models.build_ranker DATA LEXICON [--without SET] [-o FILE]

t5-small translates folds 1 to 4 of the open sets in two halves. Each half is rescored by a module that learnt
from the other half only, and is translated four times: with and without the lexicon, and with and without the
other half as memory.
"""

import argparse
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from models.build_fusion import MODEL, SHORT, build_fusion
from models.open_sets import OPEN_SETS, open_sets
from ontoloc.evaluation import Dataset
from ontoloc.progress import SILENT
from ontoloc.translation import EngineSettings
from ontoloc.translation.evidence.table import COLUMNS, GROUPS
from ontoloc.translation.fitting import Lesson, fit_ranker
from ontoloc.translation.ranker import Ranker, Rankers
from ontoloc.translation.resources import Resources
from ontoloc.translation.tuning import lesson_of

LONG_LABELS = 400  # of each set and half; they seldom have a right candidate, and teach only the confidence
STIFFNESS = 4

# Two weights are set, because the lessons cannot teach them. Equal sources share a half, so none has a
# whole-label match in the memory. And exact match does not mind a word left out of a wrong label.
PRIOR = Ranker({"remembered": 3, "shortfall": -2}, {})

Lessons = dict[tuple[bool, bool], list[Lesson]]  # by whether there was a lexicon, and a memory


def take_lessons(sets: Collection[Dataset], lexicon: Path) -> Lessons:
    lessons: Lessons = defaultdict(list)
    for halves in zip(*map(_halves, sets), strict=True):
        with TemporaryDirectory() as module:
            build_fusion([pair for _, other in halves for pair in other.pairs], Path(module))
            for lexicons in (), (lexicon,):
                resources = Resources("en", "de", EngineSettings(MODEL, lexicons=lexicons), SILENT)
                resources.fusion_folder = Path(module)
                for (half, other), memory in product(halves, (False, True)):
                    context = half.context(other if memory else None)
                    lesson = lesson_of(resources, half.pairs, context)
                    # Most vocabularies are made of short labels, and a set counts as far as it is too.
                    weight = mean(len(pair.source.split()) <= SHORT for pair in other.pairs)
                    lessons[bool(lexicons), memory].append(replace(lesson, weights=weight * lesson.weights))
    return lessons


def fit_rankers(lessons: Lessons, left_out: Collection[str] = ()) -> Rankers:
    """The memory's weights come second, so that a run without a memory pays nothing for them."""
    others = set(COLUMNS).difference(GROUPS["memory"])
    rankers = []
    for lexicon in False, True:
        without, with_memory = lessons[lexicon, False], lessons[lexicon, True]
        first = fit_ranker(without, PRIOR, STIFFNESS, left_out, held=PRIOR.weights)
        rankers.append(fit_ranker(without + with_memory, first, STIFFNESS, left_out, held=others))
    return Rankers(*rankers)


def _halves(dataset: Dataset) -> Iterator[tuple[Dataset, Dataset]]:
    one, other = dataset.hold_out(len(dataset) // 2)
    for half, rest in (one, other), (other, one):
        long = replace(half, pairs=tuple(pair for pair in half.pairs if len(pair.source.split()) > SHORT))
        dropped = set(long.hold_out(LONG_LABELS)[0].pairs)
        yield replace(half, pairs=tuple(pair for pair in half.pairs if pair not in dropped)), rest


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("lexicon", type=Path, help="an English-German lexicon, such as Ding")
    parser.add_argument("--without", choices=OPEN_SETS, action="append", default=[], help="leave a set out")
    parser.add_argument("-o", "--output", type=Path, default=Path(__file__).with_name("ranker.json"))
    arguments = parser.parse_args()
    chosen = open_sets(arguments.data, arguments.without).values()
    fit_rankers(take_lessons(chosen, arguments.lexicon)).save(arguments.output)
