"""One line that tells whether two evaluations can be compared."""

import hashlib
import json
from importlib.metadata import version

from ontoloc.evaluation.datasets import Dataset
from ontoloc.translation import EngineSettings


def signature(dataset: Dataset, protocol: str, model: str, base: str, settings: EngineSettings) -> str:
    """``protocol`` says which labels were tested, and what became of the others."""
    texts = sorted((pair.source, pair.target) for pair in dataset.pairs)
    files = {"glossary": settings.glossaries, "memory": settings.memories, "lexicon": settings.lexicons}
    fields = {
        "version": version("ontoloc"),
        "languages": f"{dataset.source}>{dataset.target}",
        "data": hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:8],
        "test": protocol,
        "model": model,
        "base": base,
        "device": settings.device,
        "fusion": "yes" if settings.fusion else "no",
        "fast": "yes" if settings.fast else "no",
        **{kind: ",".join(path.name for path in paths) for kind, paths in files.items() if paths},
    }
    return "ontoloc[" + "|".join(f"{name}:{value}" for name, value in fields.items()) + "]"
