"""Time `ontoloc train`, all four stages, against transformers' Seq2SeqTrainer with its defaults, on the CPU.

Both learn from the same folds. The peer's time is that of its first epoch to reach ontoloc's exact match, or
else of its best epoch. Testing is counted for neither.
"""

import json
import sys

from harness import ONTOLOC, PEERS, options, print_header, print_row, read_training, run, scratch
from inputs import write_pairs

from ontoloc.evaluation import answer, score
from ontoloc.nmt import find_model, weights_folder
from ontoloc.proposals import Proposal
from ontoloc.translation import Engine, EngineSettings


def main() -> None:
    parser = options(__doc__, ["ontoloc", "peer"])
    parser.add_argument("--set", default="stw", help="the English-German pairs to learn")
    parser.add_argument("--epochs", type=int, default=3, help="of the peer; 3 is its default")
    parser.add_argument("--sample", type=int, help="train and test on so many pairs only, for a trial")
    args = parser.parse_args()
    training, test = (
        part.sample(args.sample or len(part)) for part in read_training(args.data, args.set, args.fold)
    )
    find_model(args.base, "en", "de")  # fetched and converted before the clock starts

    title = f"Training {args.base} on {len(training):,} {args.set} pairs; exact match on fold {args.fold}"
    print_header(title, "System", "Seconds", "Peak MB", "Exact")
    ours, epochs = None, []
    with scratch(args.work) as folder:
        pairs, tests, model = folder / "training.tsv", folder / "test.tsv", folder / "model"
        write_pairs(pairs, training)
        write_pairs(tests, test)
        if "ontoloc" in args.only:
            done = run(
                ONTOLOC, "train", pairs, "--to", "de", "--base", args.base, "--device", "cpu", "-o", model
            )
            engine = Engine("en", "de", EngineSettings(str(model), "cpu"))
            ours = done.seconds, score(test, answer(engine, test)).exact
            print_row("ontoloc train", done.seconds, round(done.megabytes), ours[1])
        if "peer" in args.only:
            weights = weights_folder(args.base)
            done = run(
                sys.executable, PEERS / "seq2seq.py", weights, pairs, tests, folder / "peer", args.epochs
            )
            reports = (json.loads(line) for line in done.output.splitlines() if line.startswith('{"seconds"'))
            for number, report in enumerate(reports, 1):
                exact = score(test, [Proposal(report["german"][pair.source]) for pair in test.pairs]).exact
                epochs.append((report["seconds"], exact))
                print_row(f"Seq2SeqTrainer, epoch {number}", report["seconds"], round(done.megabytes), exact)
    if ours and epochs:
        goal = min(ours[1], max(exact for _, exact in epochs))
        seconds = next(seconds for seconds, exact in epochs if exact >= goal)
        print(
            f"\nTo reach {goal:.1f}, the peer takes {seconds / ours[0]:.2f} times ontoloc's whole training."
        )


if __name__ == "__main__":
    main()
