"""What a training reports."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ontoloc.disentangle.quality import ModuleScores
from ontoloc.evaluation import Scores


@dataclass(frozen=True)
class TrainResult:
    """All scores are on the validation labels."""

    folder: Path
    base: str | None  # None when trained from nothing
    training_pairs: int
    validation_pairs: int
    before: Scores  # the model of stage 1
    after: Scores  # the model of stage 3, with the same ranker
    kept_base: bool  # ``after`` was worse, so the folder holds the weights of stage 1
    tuned_exact: float  # the folder's model with its own ranker, cross-validated
    beta_d: float
    fused: bool  # fusion did no harm, so the ranker uses it
    module_pretrained: ModuleScores  # after stage 2
    module_final: ModuleScores

    def as_json(self) -> dict[str, Any]:
        scores = {"before": self.before._asdict(), "after": self.after._asdict()}
        return asdict(self) | scores | {"folder": str(self.folder)}
