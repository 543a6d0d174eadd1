"""Time `ontoloc translate` against two scripts, in turn, as whole processes with the same T5 base model.

ontoloc runs with its defaults and finds no earlier ledger. Converting the models and indexing the lexicon
happen once, before the clock starts.
"""

import argparse
import shutil
import sys
from pathlib import Path

from harness import ONTOLOC, PEERS, Run, median, options, print_header, print_row, read_set, run, scratch
from inputs import input_file, write_skos

from ontoloc.evaluation import Dataset, score
from ontoloc.files import replacing_folder
from ontoloc.nmt import weights_folder
from ontoloc.nmt.devices import usable_cores
from ontoloc.ontology import read_vocabulary
from ontoloc.proposals import Proposal

SYSTEMS = ["tuned", "usual", "ontoloc", "fast", "lexicon"]
TITLES = {
    "tuned": "tuned script",
    "usual": "usual script",
    "fast": "ontoloc --fast",
    "lexicon": "ontoloc --lexicon",
}


def main() -> None:
    parser = options(__doc__, ["stw", "gemet", "icd10", "thesoz"])
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=SYSTEMS)
    parser.add_argument("--lexicon", type=Path, help="without it, the lexicon row is left out")
    parser.add_argument("--repeat", type=int, default=1, help="report the median of so many rounds")
    parser.add_argument(
        "--usual-batches", type=int, help="estimate the usual script's time from so many batches of 32"
    )
    args = parser.parse_args()
    systems = [name for name in SYSTEMS if name in args.systems and (name != "lexicon" or args.lexicon)]
    warm_up(args, systems)

    title = f"Translating whole files with {args.base}; exact match on fold {args.fold}"
    print_header(title, "File", "System", "Seconds", "Peak MB", "Exact", "Times tuned", "Times usual")
    for name in args.only:
        source = input_file(args.data, args.work, name)
        test = read_set(args.data, name).split(args.fold)[1]
        rounds = [
            {system: measure(args, system, source, test) for system in systems} for _ in range(args.repeat)
        ]
        runs = {system: median([one[system][0] for one in rounds]) for system in systems}
        for system, result in runs.items():
            exact = rounds[0][system][1]
            ratios = [
                f"{runs[peer].seconds / result.seconds:.2f}" if peer in runs else None
                for peer in ("tuned", "usual")
            ]
            label = TITLES.get(system, system)
            if exact is None:
                label += f", estimated from {args.usual_batches} batches"
            print_row(source.name, label, result.seconds, round(result.megabytes), exact, *ratios)


def warm_up(args: argparse.Namespace, systems: list[str]) -> None:
    """One untimed run of each system fills the caches: ontoloc's, the hub's and the disk's."""
    for system in systems:
        with scratch(args.work) as folder:
            write_skos(folder / "one.ttl", [("https://example.org/one", "Water", ())])
            run(*command(args, system, folder / "one.ttl", folder / "out.ttl"))


def measure(args: argparse.Namespace, system: str, source: Path, test: Dataset) -> tuple[Run, float | None]:
    """One run, and its exact match if it translated everything."""
    with scratch(args.work) as folder:
        output = folder / f"out{source.suffix}"
        result = run(*command(args, system, source, output))
        if system == "usual" and args.usual_batches:
            return result._replace(seconds=result.seconds + float(result.output)), None
        concepts = read_vocabulary([output]).concepts
    return result, score(
        test, [Proposal(concepts[pair.concept].name("de") or "") for pair in test.pairs]
    ).exact


def command(args: argparse.Namespace, system: str, source: Path, output: Path) -> list[object]:
    if system == "tuned":
        return [sys.executable, PEERS / "tuned.py", converted(args), source, output, usable_cores()]
    if system == "usual":
        sample = [args.usual_batches] if args.usual_batches else []
        return [sys.executable, PEERS / "usual.py", weights_folder(args.base), source, output, *sample]
    extra = {"ontoloc": [], "fast": ["--fast"], "lexicon": ["--lexicon", args.lexicon]}[system]
    settings = ["--to", "de", "--model", args.base, "--device", "cpu", *extra]
    return [ONTOLOC, "translate", source, "-o", output, *settings]


def converted(args: argparse.Namespace) -> Path:
    """The base model as CTranslate2's own converter leaves it, with nothing of ontoloc's."""
    folder = args.work / f"{Path(args.base).name}-int8"
    if not folder.exists():
        from ctranslate2.converters import TransformersConverter

        weights = weights_folder(args.base)
        with replacing_folder(folder) as new:
            TransformersConverter(str(weights)).convert(str(new), quantization="int8", force=True)
            shutil.copy(weights / "spiece.model", new)
    return folder


if __name__ == "__main__":
    main()
