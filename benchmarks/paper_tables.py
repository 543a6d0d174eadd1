"""The tables of papers.py, from its saved results."""

from collections.abc import Mapping

import numpy as np
from harness import print_header, print_row

from ontoloc.evaluation import Dataset, Tally, gains
from ontoloc.evaluation.bootstrap import RESAMPLES, SEED
from ontoloc.proposals import Proposal

Records = Mapping[tuple[str, str], dict]

# Each row is a training, and the part of its record to show.
TRANSLATION = {
    "Table 2: the four variants": {
        "Transformer": ("nmt", "texts"),
        "WordEmbedd+AVG": ("all", "fused_texts"),
        "WordEmbedd+RAE": ("word-rae", "fused_texts"),
        "TransEmbedd+AVG": ("trans-avg", "fused_texts"),
        "TransEmbedd+RAE": ("trans-rae", "fused_texts"),
    },
    "Table 3: ablation": {
        "L_nmt": ("nmt", "texts"),
        "L_nmt, L_vae": ("vae", "texts"),
        "L_nmt, L_vae, L_sem": ("vae-sem", "texts"),
        "L_nmt, L_vae, L_lang": ("vae-lang", "texts"),
        "L_nmt, L_dis": ("dis", "texts"),
        "L_nmt, L_dis, L_adv": ("all", "texts"),
        "All, with fusion": ("all", "fused_texts"),
    },
}
ALIGNMENT = {
    "Table 4: alignment of the variants": {
        title: (run, "cosines") for title, (run, _) in TRANSLATION["Table 2: the four variants"].items()
    },
    "Table 5: alignment through the stages": {
        "Pre-trained module": ("all", "pretrained_cosines"),
        "Transformer": ("nmt", "cosines"),
        "Module frozen in stage 3": ("frozen", "cosines"),
        "Module fine-tuned in stage 3": ("all", "cosines"),
    },
}


def print_tables(tests: Mapping[str, Dataset], records: Records, fold: int) -> None:
    """Rows that have no result are left out."""
    for title, rows in TRANSLATION.items():
        columns = ("Exact", "Gain", "chrF", "Gain", "BLEU", "Gain")
        print_header(
            f"{title}; fold {fold}; gains over the first row, with 95% intervals",
            "Set",
            "Model",
            *columns,
            machine=False,
        )
        for name, test in tests.items():
            _print_scores(name, test, rows, records)
    for title, rows in ALIGNMENT.items():
        print_header(
            f"{title}; fold {fold}; mean cosine × 100, with 95% intervals", "Model", *tests, machine=False
        )
        for label, (run, key) in rows.items():
            cells = [_mean(records[name, run][key]) if (name, run) in records else None for name in tests]
            if any(cells):
                print_row(label, *cells)


def _print_scores(name: str, test: Dataset, rows: Mapping[str, tuple[str, str]], records: Records) -> None:
    def tally(run: str, key: str) -> Tally:
        return Tally.of(test, [Proposal(text) for text in records[name, run][key]])

    baseline = tally("nmt", "texts") if (name, "nmt") in records else None
    for label, (run, key) in rows.items():
        if record := records.get((name, run)):
            system = tally(run, key)
            gained = gains(system, baseline) if baseline and run != "nmt" else None
            cells = []
            for metric in ("exact", "chrf", "bleu"):
                gain = gained and "{:+.1f} ({:+.1f} to {:+.1f})".format(*gained[metric])
                cells += [getattr(system.scores(), metric), gain]
            notes = [f"β_D {record['beta_d']:g}"] * (key == "fused_texts")
            notes += ["kept the base's weights"] * record["kept_base"]
            print_row(name, "; ".join([label, *notes]), *cells)


def _mean(cosines: list[float]) -> str:
    means = np.random.default_rng(SEED).choice(cosines, (RESAMPLES, len(cosines))).mean(axis=1)
    low, high = 100 * np.percentile(means, [2.5, 97.5])
    return f"{100 * np.mean(cosines):.1f} ({low:.1f} to {high:.1f})"
