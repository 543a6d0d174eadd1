"""Quality without training, and what each source of evidence adds.

The translator sees no target label. A thesaurus of short labels is translated whole, since its labels inform
each other, and scored on one fold; of the others, only that fold is translated. A set that the shipped
weights learnt from is scored with a ranker and a module that are rebuilt without it.
"""

import argparse
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import mean

from harness import options, print_header, print_row, read_set

from models.build_fusion import build_fusion
from models.build_ranker import Lessons, fit_rankers, take_lessons
from models.open_sets import OPEN_SETS, open_sets
from ontoloc.evaluation import Dataset, Tally, answer, calibration
from ontoloc.translation import Engine, EngineSettings
from ontoloc.translation.evidence.table import GROUPS
from ontoloc.translation.fitting import Lesson
from ontoloc.translation.tuning import lesson_of

MAIN = ["thesoz", "stw", "gemet", "dbpedia"]
WHOLE = [*MAIN, "thesoz-fr"]
ABLATED = ["shape", "fusion", "hierarchy", "vocabulary"]


def main() -> None:
    parser = options(__doc__, [*MAIN, "icd10", "dk-gaap", "thesoz-fr", "hpo-fr"])
    parser.add_argument("--lexicon", type=Path, required=True, help="English to German, such as Ding")
    parser.add_argument("--french-lexicon", type=Path)
    parser.add_argument("--ablation", action="store_true", help="also refit the ranker without each source")
    args = parser.parse_args()
    columns = ("Exact", "Cased", "chrF", "BLEU", "Top five", "Surest quarter", "Calibration error")
    print_header(f"Untrained, {args.base}, fold {args.fold}", "Set", "System", *columns)
    for name in args.only:
        measure(args, name)
    if args.ablation:
        ablate(args, [name for name in args.only if name in MAIN])


def measure(args: argparse.Namespace, name: str) -> None:
    shown, test = parts(args, name)
    lexicon = args.french_lexicon if test.target == "fr" else args.lexicon
    systems = {"plain model": EngineSettings(plain=True), "ontoloc": EngineSettings()}
    if lexicon:
        systems["with a lexicon"] = EngineSettings(lexicons=(lexicon,))
    for title, settings in systems.items():
        asked = test if settings.plain else shown
        found = dict(zip(asked.pairs, answer(engine(args, name, settings), asked), strict=True))
        proposals = [found[pair] for pair in test.pairs]
        tally = Tally.of(test, proposals)
        scores, trust = (
            tally.scores(),
            calibration([proposal.confidence for proposal in proposals], tally.right),
        )
        sure = (None, None) if settings.plain else (trust.confident_quarter, f"{trust.error:.3f}")
        print_row(
            name, title, scores.exact, scores.exact_cased, scores.chrf, scores.bleu, scores.top_five, *sure
        )


def ablate(args: argparse.Namespace, names: list[str]) -> None:
    """The ranker's first choices, before clashes between labels are resolved."""
    print_header("Exact match, with the ranker refitted", "Lexicon", "Evidence", *names, "Mean")
    for lexicons in (), (args.lexicon,):
        tables = {name: tested(args, name, EngineSettings(lexicons=lexicons)) for name in names}
        for group in [None, *ABLATED, *(["lexicon"] if lexicons else [])]:
            exact = []
            for name, (lesson, size) in tables.items():
                rankers = fit_rankers(lessons(args.data, args.lexicon, seen(name)), GROUPS.get(group, ()))
                exact.append(100 * lesson.hits(rankers.with_lexicon if lexicons else rankers.bare) / size)
            print_row(
                "yes" if lexicons else "no", f"without {group}" if group else "all", *exact, mean(exact)
            )


def tested(args: argparse.Namespace, name: str, settings: EngineSettings) -> tuple[Lesson, int]:
    shown, test = parts(args, name)
    table = lesson_of(engine(args, name, settings).resources, shown.pairs, shown.context()).table
    return Lesson.of(table, {(pair.concept, pair.source): pair.target for pair in test.pairs}), len(test)


def parts(args: argparse.Namespace, name: str) -> tuple[Dataset, Dataset]:
    """What is translated, and what is scored."""
    dataset = read_set(args.data, name.removesuffix("-fr"), "fr" if name.endswith("-fr") else "de")
    test = dataset.split(args.fold)[1]
    return dataset if name in WHOLE else test, test


def engine(args: argparse.Namespace, name: str, settings: EngineSettings) -> Engine:
    made = Engine("en", "fr" if name.endswith("-fr") else "de", replace(settings, model=args.base))
    if seen(name) and not settings.plain:
        rankers = fit_rankers(lessons(args.data, args.lexicon, seen(name)))
        made.resources.ranker = rankers.with_lexicon if settings.lexicons else rankers.bare
        made.resources.fusion_folder = module(args.data, args.work, name)
    return made


def seen(name: str) -> tuple[str, ...]:
    return (name,) if name in OPEN_SETS else ()


@cache
def lessons(data: Path, lexicon: Path, without: tuple[str, ...]) -> Lessons:
    return take_lessons(open_sets(data, without).values(), lexicon)


@cache
def module(data: Path, work: Path, without: str) -> Path:
    folder = work / f"fusion-without-{without}"
    build_fusion([pair for dataset in open_sets(data, [without]).values() for pair in dataset.pairs], folder)
    return folder


if __name__ == "__main__":
    main()
