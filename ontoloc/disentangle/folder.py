"""A module on disk: settings, weights and SentencePiece models, none of which can hold code."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from sentencepiece import SentencePieceProcessor

from ontoloc.disentangle.network import Encoder
from ontoloc.disentangle.scripting import FusionModule
from ontoloc.disentangle.settings import ModuleSettings
from ontoloc.disentangle.splitter import Splitter
from ontoloc.errors import ModelError

FORMAT = 1
CONFIG = "module.json"
WEIGHTS = "module.safetensors"


@dataclass(frozen=True)
class StoredModule:
    source: str
    target: str
    settings: ModuleSettings
    network: FusionModule
    splitters: tuple[Splitter, Splitter]  # for the source and the target


def write_module(folder: Path, module: StoredModule) -> None:
    """Weights are kept in half precision."""
    folder.mkdir(parents=True, exist_ok=True)
    tensors = {name: tensor.half().cpu() for name, tensor in module.network.state_dict().items()}
    models = [splitter.model.serialized_model_proto() for splitter in module.splitters]
    names = ["pieces.spm"] * 2 if models[0] == models[1] else ["source.spm", "target.spm"]
    for side, splitter in enumerate(module.splitters):
        (folder / names[side]).write_bytes(models[side])
        tensors[f"rows.{side}"] = torch.tensor(splitter.rows, dtype=torch.int32)
    (folder / WEIGHTS).write_bytes(save(tensors))
    config = {
        "format": FORMAT,
        "source": module.source,
        "target": module.target,
        "settings": asdict(module.settings),
    }
    (folder / CONFIG).write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")


def read_module(folder: Path) -> StoredModule:
    try:
        config = json.loads((folder / CONFIG).read_bytes())
        if config["format"] > FORMAT:
            raise ModelError(f"{folder}: this fusion module needs a newer version of ontoloc")
        settings = ModuleSettings(**config["settings"])
        tensors = load_file(folder / WEIGHTS)
        if (folder / "pieces.spm").exists():
            models = [_read_pieces(folder / "pieces.spm")] * 2
        else:
            models = [_read_pieces(folder / "source.spm"), _read_pieces(folder / "target.spm")]
        source, target = (Splitter(models[side], tensors.pop(f"rows.{side}").tolist()) for side in (0, 1))
        tensors = {name: tensor.float() for name, tensor in tensors.items()}
        network = FusionModule(tensors["embeddings"], Encoder(tensors["embeddings"].size(1), settings))
        network.load_state_dict(tensors, assign=True)
        return StoredModule(config["source"], config["target"], settings, network, (source, target))
    except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
        raise ModelError(f"{folder}: the fusion module is damaged or incomplete ({error})") from error


def _read_pieces(path: Path) -> SentencePieceProcessor:
    model = SentencePieceProcessor()
    model.load_from_serialized_proto(path.read_bytes())
    return model
