"""The two latent spaces as t-SNE maps (Tian et al., Figure 4)."""

from importlib.util import find_spec
from pathlib import Path

import numpy as np

from ontoloc.disentangle import Scorer
from ontoloc.errors import UsageError
from ontoloc.evaluation.datasets import Dataset
from ontoloc.evaluation.latent import POOL
from ontoloc.files import replacing

_SUFFIXES = (".png", ".svg", ".pdf")
_STYLES = ({"color": "#d55e00", "marker": "o"}, {"color": "#0072b2", "marker": "x"})


def check_plot(path: Path) -> None:
    """Refuse a plot that could not be drawn, before the work that leads up to it."""
    if path.suffix.lower() not in _SUFFIXES:
        raise UsageError(f"{path}: the name of a plot ends in {', '.join(_SUFFIXES)}")
    if not (find_spec("matplotlib") and find_spec("sklearn")):
        raise UsageError("plots need matplotlib and scikit-learn: install ontoloc with its extra, [plot]")


def plot_spaces(scorer: Scorer, test: Dataset, path: Path) -> None:
    """The languages should mingle in z_sem, and part in z_lang."""
    from matplotlib.figure import Figure
    from sklearn.manifold import TSNE

    pairs = test.sample(POOL).pairs
    sides = {test.source: [pair.source for pair in pairs], test.target: [pair.target for pair in pairs]}
    spaces = {"Meaning (z_sem)": scorer.embed, "Language (z_lang)": scorer.embed_language}
    figure = Figure(figsize=(11, 5.5), layout="constrained")
    for axes, (title, embed) in zip(figure.subplots(1, 2), spaces.items(), strict=True):
        vectors = np.concatenate([embed(texts, language) for language, texts in sides.items()])
        points = TSNE(perplexity=min(30, len(pairs)), random_state=0).fit_transform(vectors)
        for language, half, style in zip(sides, np.split(points, 2), _STYLES, strict=True):
            axes.scatter(*half.T, s=12, alpha=0.7, linewidths=0.8, label=language, **style)
        axes.set(title=title, xticks=[], yticks=[])
        axes.legend()
    with replacing(path) as scratch:
        figure.savefig(scratch, format=path.suffix[1:].lower(), dpi=130)
