"""Run `ontoloc train` with its defaults on the other folds, time it, and test the model on one fold.

The translator sees the training pairs as the vocabulary's own translations, as it would in a file that is
partly bilingual. "Model" is its first hypothesis, and "+ fusion" is Eq. 10 with the tuned β_D.
"""

import json
from pathlib import Path

from harness import ONTOLOC, options, print_header, print_row, read_training, run, scratch
from inputs import write_pairs

from ontoloc.evaluation import Tally, answer, calibration, disentanglement
from ontoloc.translation import Engine, EngineSettings
from ontoloc.translation.tuning import fusion_only, lesson_of

SETS = ["thesoz", "stw", "icd10", "icd10-1000", "dk-gaap"]
COLUMNS = ("Exact", "BLEU", "Top five", "Surest quarter", "Calibration error", "Model", "+ fusion", "β_D")


def main() -> None:
    parser = options(__doc__, SETS)
    parser.add_argument("--lexicon", type=Path, help="train and translate with this lexicon")
    parser.add_argument("--to", default="de")
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    args = parser.parse_args()
    lexicons = (args.lexicon,) if args.lexicon else ()
    title = f"Trained from {args.base} on {args.device}, tested on fold {args.fold}"
    print_header(title, "Set", "Minutes", *COLUMNS, "Retrieval", "Language")
    for name in args.only:
        training, test = read_training(args.data, name, args.fold, args.to)
        with scratch(args.work) as folder:
            write_pairs(folder / "pairs.tsv", training)
            words = [
                "--base",
                args.base,
                "--device",
                args.device,
                *(f"--lexicon={path}" for path in lexicons),
            ]
            done = run(
                ONTOLOC, "train", folder / "pairs.tsv", "--to", args.to, "-o", folder / "m", "--json", *words
            )
            beta = json.loads(done.output)["beta_d"]
            engine = Engine("en", args.to, EngineSettings(str(folder / "m"), args.device, lexicons=lexicons))
            proposals = answer(engine, test, training)
            lesson = lesson_of(engine.resources, test.pairs, test.context(training))
            module = disentanglement(engine.resources.scorer.result(), test)
        tally = Tally.of(test, proposals)
        scores, trust = (
            tally.scores(),
            calibration([proposal.confidence for proposal in proposals], tally.right),
        )
        print_row(
            name,
            done.seconds / 60,
            *(scores.exact, scores.bleu, scores.top_five, trust.confident_quarter, f"{trust.error:.3f}"),
            *(100 * lesson.hits(fusion_only(weight)) / len(test) for weight in (0, beta)),
            f"{beta:g}",
            *(module.retrieval, module.language),
        )


if __name__ == "__main__":
    main()
