"""What a training reports."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ontoloc.evaluation import Disentanglement, Scores


@dataclass(frozen=True)
class TrainResult:
    """All scores are on the validation labels."""

    folder: Path
    base: str | None  # a hub name or a folder; None when trained from nothing
    training_pairs: int
    validation_pairs: int
    before: Scores  # the model of stage 1
    after: Scores  # the model of stage 3, with the same ranker
    kept_base: bool  # ``after`` was worse, so the folder holds the weights of stage 1
    tuned_exact: float  # the folder's model with its own ranker, cross-validated
    beta_d: float
    fused: bool  # fusion did no harm, so the ranker uses it
    module_pretrained: Disentanglement  # after stage 2
    module_final: Disentanglement

    def as_json(self) -> dict[str, Any]:
        fields = vars(self) | {"folder": str(self.folder)}
        return {
            name: value._asdict() if hasattr(value, "_asdict") else value for name, value in fields.items()
        }
