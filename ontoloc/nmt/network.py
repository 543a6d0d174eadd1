"""A translation model in torch, for converting and training."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
import transformers

from ontoloc.errors import ModelError
from ontoloc.nmt.families import FAMILIES
from ontoloc.nmt.families.family import Published, WrongLanguagesError
from ontoloc.nmt.folder import CARD, NETWORK, TOKENIZER, Model
from ontoloc.nmt.tokenizer import END, UNKNOWN, Tokenizer

_PIECES = "pieces.json"
# Settings through which a configuration could have transformers fetch or run code.
_UNSAFE_SETTINGS = ("_", "auto_map", "attn_implementation", "experts_implementation", "quantization_config")


@dataclass(frozen=True)
class Network:
    model: Any  # a transformers encoder-decoder of a known family
    tokenizer: Tokenizer
    pieces: list[str]  # by id; the embeddings may have spare rows after them
    outputs: frozenset[str] | None = None  # the pieces that the exported model may write; None is all

    @cached_property
    def ids(self) -> dict[str, int]:
        return {piece: index for index, piece in enumerate(self.pieces)}

    def source_ids(self, text: str) -> list[int]:
        return self._lookup(self.tokenizer.source_pieces(text))

    def target_ids(self, text: str) -> list[int]:
        """What the decoder should write, with the end token."""
        return self._lookup([*self.tokenizer.target_pieces(text), END])

    def output_ids(self) -> list[int]:
        """The rows of the output layer that the exported model keeps, in order."""
        config = self.model.config
        needed = {END, UNKNOWN, *self.tokenizer.target_prefix, self.pieces[config.decoder_start_token_id]}
        # Marian's padding only starts the decoder, which CTranslate2 does from a zero vector instead.
        dropped = config.pad_token_id if config.model_type == "marian" else None
        return [
            index
            for index, piece in enumerate(self.pieces)
            if index != dropped and (self.outputs is None or piece in self.outputs or piece in needed)
        ]

    def save(self, folder: Path) -> None:
        """Write the weights into a model folder, from which ``load_network`` reads them again."""
        self.model.save_pretrained(folder / NETWORK)
        self.tokenizer.save(folder / NETWORK / TOKENIZER)
        listing = {"pieces": self.pieces, "outputs": self.outputs and sorted(self.outputs)}
        (folder / NETWORK / _PIECES).write_text(json.dumps(listing, ensure_ascii=False), encoding="utf-8")

    def _lookup(self, pieces: list[str]) -> list[int]:
        unknown = self.ids[UNKNOWN]
        return [self.ids.get(piece, unknown) for piece in pieces]


def load_network(folder: Path, source: str, target: str, name: str | None = None) -> Network:
    """Load a published model, or one that ``Network.save`` wrote, running no code from the folder."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    name = name or str(folder)
    if (folder / CARD).exists():
        Model.open(folder).check_languages(source, target)
    try:
        return _load(folder, source, target)
    except WrongLanguagesError as error:
        raise ModelError(f"{name}: the model translates {error}, not {source} to {target}") from error
    except Exception as error:  # transformers, safetensors and torch each have errors of their own
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(f"{name}: the model cannot be loaded ({cause})") from error


def _load(folder: Path, source: str, target: str) -> Network:
    own = (folder / NETWORK).is_dir()
    weights = folder / NETWORK if own else folder
    settings = json.loads((weights / "config.json").read_bytes())
    family = FAMILIES.get(settings.get("model_type"))
    if family is None:
        raise ValueError(f"its type is {settings.get('model_type')}; ontoloc runs {', '.join(FAMILIES)}")
    network_class = getattr(transformers, family.network_class)
    config = network_class.config_class.from_dict(
        {key: value for key, value in settings.items() if not key.startswith(_UNSAFE_SETTINGS)}
    )
    published = _read_own(weights) if own else family.read(folder, config, source, target)
    model, loading = network_class.from_pretrained(
        weights,
        config=config,
        dtype=torch.float32,
        attn_implementation="eager",
        weights_only=True,
        trust_remote_code=False,
        local_files_only=True,
        output_loading_info=True,
    )
    if loading["missing_keys"]:
        raise ValueError(f"its weights lack {min(loading['missing_keys'])}")
    return Network(model.eval(), published.tokenizer, published.pieces, published.outputs)


def _read_own(folder: Path) -> Published:
    listing = json.loads((folder / _PIECES).read_bytes())
    outputs = listing["outputs"] and frozenset(listing["outputs"])
    return Published(Tokenizer.load(folder / TOKENIZER), listing["pieces"], outputs)
