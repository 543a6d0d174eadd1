"""Whether the time for a label stays the same as a vocabulary grows, on generated, distinct labels.

decoded   the model translates every label
memory    a memory file answers every label, so this is everything but the model
ledger    the same command again, answered by the ledger of the first run
"""

import argparse
import json
import random
import sys
from pathlib import Path

from harness import ONTOLOC, Run, options, print_header, print_row, read_set, run, scratch
from inputs import write_skos

from ontoloc.concepts import Pair

CHILDREN = 10


def main() -> None:
    parser = options(__doc__, ["decoded", "memory", "ledger"])
    parser.add_argument("--decoded", type=int, nargs="+", default=[10_000, 100_000], metavar="LABELS")
    parser.add_argument("--answered", type=int, nargs="+", default=[100_000, 1_000_000], metavar="LABELS")
    args = parser.parse_args()
    words = _words(args)
    title = "Whole runs. The time a label leaves out start-up, which would flatter the larger size"
    print_header(
        title, "Work", "Labels", "Written", "Seconds", "Peak MB", "µs a label", "Times the first size"
    )

    for kinds, sizes in ((["decoded"], args.decoded), (["memory", "ledger"], args.answered)):
        if not (shown := [kind for kind in kinds if kind in args.only]):
            continue
        kinds = kinds[: kinds.index(shown[-1]) + 1]
        _measure(args, kinds, _labels(words, 1))  # converts the model
        start_up, first = _measure(args, kinds, _labels(words, 1)), {}
        for size in sizes:
            runs = _measure(args, kinds, _labels(words, size))
            for kind in shown:
                seconds, megabytes, output, _ = runs[kind]
                each = 1e6 * (seconds - start_up[kind].seconds) / size
                written = json.loads(output)["languages"]["de"]["written"]
                ratio = f"{each / first.setdefault(kind, each):.2f}"
                print_row(kind, f"{size:,}", f"{written:,}", seconds, round(megabytes), round(each), ratio)


def _words(args: argparse.Namespace) -> list[tuple[str, str]]:
    """Real one-word labels with their translations, each text once."""
    pairs = [pair for name in ("stw", "thesoz") for pair in read_set(args.data, name).split(0)[0].pairs]
    single = {one.lower(): two for one, two, _ in pairs if one.isalpha() and two.isalpha()}
    return [(one, two) for two, one in {two: one for one, two in single.items()}.items()]


def _labels(words: list[tuple[str, str]], size: int) -> list[Pair]:
    """Two words each, drawn without repeats, so that every size has labels of the same kind."""
    if size > len(words) ** 2:
        sys.exit(f"at most {len(words) ** 2:,} distinct labels can be made")
    drawn = (divmod(number, len(words)) for number in random.Random(0).sample(range(len(words) ** 2), size))
    return [
        Pair(f"{words[i][0]} {words[j][0]}", f"{words[i][1]}-{words[j][1]}", f"https://example.org/c{number}")
        for number, (i, j) in enumerate(drawn)
    ]


def _measure(args: argparse.Namespace, kinds: list[str], pairs: list[Pair]) -> dict[str, Run]:
    """One run for each kind, one after the other in the same folder."""
    with scratch(args.work) as folder:
        source = folder / "generated.ttl"
        parents = (
            [pairs[(number - 1) // CHILDREN].concept] if number else [] for number in range(len(pairs))
        )
        write_skos(
            source, ((pair.concept, pair.source, above) for pair, above in zip(pairs, parents, strict=True))
        )
        command = [
            ONTOLOC,
            "translate",
            source,
            "--to",
            "de",
            "--model",
            args.base,
            "--device",
            "cpu",
            "--json",
        ]
        if "memory" in kinds:
            command += ["--memory", _write_memory(folder / "memory.tsv", pairs)]
        return {kind: run(*command) for kind in kinds}


def _write_memory(path: Path, pairs: list[Pair]) -> Path:
    path.write_text(
        "en\tde\n" + "".join(f"{pair.source}\t{pair.target}\n" for pair in pairs), encoding="utf-8"
    )
    return path


if __name__ == "__main__":
    main()
