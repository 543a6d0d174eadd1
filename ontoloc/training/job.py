"""What every stage works with."""

from dataclasses import dataclass
from pathlib import Path

from ontoloc.evaluation import Dataset
from ontoloc.nmt import weights_folder
from ontoloc.nmt.network import Network, load_network
from ontoloc.progress import Observer
from ontoloc.training.corpus import Corpus
from ontoloc.training.hardware import Hardware
from ontoloc.training.settings import TrainSettings
from ontoloc.training.workspace import Workspace


@dataclass(frozen=True)
class Job:
    training: Dataset
    validation: Dataset
    base: str | None  # a hub name or a folder; None when stage 1 starts from nothing
    settings: TrainSettings
    workspace: Workspace
    hardware: Hardware
    observer: Observer

    @property
    def languages(self) -> tuple[str, str]:
        return self.training.source, self.training.target

    @property
    def corpus(self) -> Corpus:
        return Corpus(self.settings.corpus, *self.languages)

    @property
    def generic_model(self) -> str:
        """What stage 1 ends with, and the later stages start from."""
        return self.base if self.base and not self.settings.corpus else str(self.workspace.result(1))

    def load(self, name: str | Path) -> Network:
        network = load_network(weights_folder(str(name), self.observer), *self.languages, str(name))
        network.model.to(self.hardware.device)
        return network
