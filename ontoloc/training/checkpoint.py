"""All that a fit needs to go on after an interruption, in one safetensors file: no pickle."""

import json
import math
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from ontoloc.errors import InputError, OutputError
from ontoloc.files import replacing


@dataclass
class Progress:
    step: int = 0
    lowest_loss: float = math.inf
    highest_accuracy: float = -1.0
    checks_without_gain: int = 0
    averaged_steps: int = 0


@dataclass
class State:
    optimizer: torch.optim.Optimizer
    progress: Progress = field(default_factory=Progress)
    best: list[Tensor] = field(default_factory=list)  # both in the order of ``weights``, or empty
    average: list[Tensor] = field(default_factory=list)

    @property
    def weights(self) -> list[Tensor]:
        return [weight for group in self.optimizer.param_groups for weight in group["params"]]

    def copy_weights(self) -> list[Tensor]:
        return [weight.detach().clone() for weight in self.weights]

    @torch.no_grad()
    def set_weights(self, values: list[Tensor]) -> None:
        for weight, value in zip(self.weights, values, strict=True):
            weight.copy_(value)

    def save(self, path: Path) -> None:
        lists = {"weights": self.weights, "best": self.best, "average": self.average}
        tensors = {f"{name}/{index}": one for name, some in lists.items() for index, one in enumerate(some)}
        for index, moments in self.optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{index}/{name}": moment for name, moment in moments.items()}
        with replacing(path) as scratch:
            try:
                save_file(tensors, scratch, {"progress": json.dumps(asdict(self.progress))})
            except SafetensorError as error:
                raise OutputError(path, f"cannot be written: {error}") from error

    def load(self, path: Path) -> None:
        try:
            with safe_open(path, "pt", str(self.weights[0].device)) as file:
                self.progress = Progress(**json.loads(file.metadata()["progress"]))
                tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
            count = range(len(self.weights))
            weights, self.best, self.average = (
                [tensors[f"{name}/{index}"] for index in count if f"{name}/0" in tensors]
                for name in ("weights", "best", "average")
            )
            self.set_weights(weights)
            moments: dict[int, dict[str, Tensor]] = {}
            for key, tensor in tensors.items():
                if key.startswith("optimizer/"):
                    _, index, name = key.split("/")
                    moments.setdefault(int(index), {})[name] = tensor
            self.optimizer.load_state_dict(self.optimizer.state_dict() | {"state": moments})
        except (OSError, SafetensorError, ValueError, KeyError, TypeError, RuntimeError) as error:
            raise InputError(path, f"is damaged ({error}): delete it to do this stage again") from error
