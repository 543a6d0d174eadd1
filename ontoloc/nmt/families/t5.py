"""T5: one vocabulary, and a sentence before the input that names the task."""

from pathlib import Path
from typing import Any

from sentencepiece import SentencePieceProcessor

from ontoloc.languages import primary
from ontoloc.nmt.families.family import Family, Published, WrongLanguagesError
from ontoloc.nmt.folder import shipped
from ontoloc.nmt.tokenizer import Tokenizer


def read(folder: Path, config: Any, source: str, target: str) -> Published:
    tasks = getattr(config, "task_specific_params", None) or {}
    task = tasks.get(f"translation_{primary(source)}_to_{primary(target)}")
    if task is None:
        pairs = [
            name.partition("_")[2].replace("_", " ") for name in tasks if name.startswith("translation_")
        ]
        raise WrongLanguagesError(", ".join(pairs) or "no languages that its configuration names")
    model = (folder / "spiece.model").read_bytes()
    processor = SentencePieceProcessor(model_proto=model)
    pieces = processor.id_to_piece(list(range(len(processor))))
    prefix = tuple(processor.encode(task["prefix"], out_type=str))
    return Published(Tokenizer(model, model, prefix), pieces, _outputs(pieces, target))


def _outputs(pieces: list[str], target: str) -> frozenset[str] | None:
    listing = shipped(f"t5-pieces-{primary(target)}.txt")
    if not listing.exists():
        return None
    listed = frozenset(listing.read_text(encoding="utf-8").split())
    return listed if listed.issubset(pieces) else None  # mT5 and others have vocabularies of their own


FAMILY = Family("T5ForConditionalGeneration", "T5Loader", read)
