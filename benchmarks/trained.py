"""Run `ontoloc train` with its defaults on the other folds, time it, and test the model on one fold.

The translator sees the training pairs as the vocabulary's own translations, as it would in a file that is
partly bilingual. "Model" is its first hypothesis, and "+ fusion" is Eq. 10 with the tuned β_D.
"""

import argparse
import json
from pathlib import Path

from harness import ONTOLOC, options, print_header, print_row, read_training, run
from inputs import write_pairs

from ontoloc.evaluation import Dataset, Tally, answer, calibration, disentanglement
from ontoloc.translation import Engine, EngineSettings
from ontoloc.translation.tuning import fusion_only, lesson_of

SETS = ["thesoz", "stw", "icd10", "icd10-1000", "dk-gaap"]
COLUMNS = ("Exact", "BLEU", "Top five", "Surest quarter", "Calibration error", "Model", "+ fusion", "β_D")


def main() -> None:
    parser = options(__doc__, SETS)
    parser.add_argument("--lexicon", type=Path, help="train and translate with this lexicon")
    parser.add_argument("--to", default="de")
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--reuse", action="store_true", help="test the models of an earlier run")
    args = parser.parse_args()
    lexicons = (args.lexicon,) if args.lexicon else ()
    title = f"Trained from {args.base} on {args.device}, tested on fold {args.fold}"
    print_header(title, "Set", "Minutes", *COLUMNS, "Retrieval", "Language")
    for name in args.only:
        training, test = read_training(args.data, name, args.fold, args.to)
        folder, record = train(args, name, training)
        engine = Engine("en", args.to, EngineSettings(str(folder), args.device, lexicons=lexicons))
        proposals = answer(engine, test, training)
        lesson = lesson_of(engine.resources, test.pairs, test.context(training))
        module, beta = disentanglement(engine.resources.scorer.result(), test), record["beta_d"]
        tally = Tally.of(test, proposals)
        scores, trust = (
            tally.scores(),
            calibration([proposal.confidence for proposal in proposals], tally.right),
        )
        print_row(
            name,
            record["seconds"] / 60,
            *(scores.exact, scores.bleu, scores.top_five, trust.confident_quarter, f"{trust.error:.3f}"),
            *(100 * lesson.hits(fusion_only(weight)) / len(test) for weight in (0, beta)),
            f"{beta:g}",
            *(module.retrieval, module.language),
        )


def train(args: argparse.Namespace, name: str, training: Dataset) -> tuple[Path, dict]:
    """The model stays in the work folder, so a change to translating can be measured without training."""
    folder = args.work / "-".join(
        [name, args.to, f"fold{args.fold}", args.device, *["lexicon"] * bool(args.lexicon)]
    )
    saved = folder / "training.json"
    if not (args.reuse and saved.exists()):
        folder.mkdir(parents=True, exist_ok=True)
        write_pairs(folder / "pairs.tsv", training)
        words = ["--to", args.to, "--base", args.base, "--device", args.device, "--restart", "--json"]
        words += ["--lexicon", args.lexicon] if args.lexicon else []
        done = run(ONTOLOC, "train", folder / "pairs.tsv", "-o", folder / "model", *words)
        saved.write_text(json.dumps(json.loads(done.output) | {"seconds": done.seconds}), encoding="utf-8")
    return folder / "model", json.loads(saved.read_bytes())


if __name__ == "__main__":
    main()
