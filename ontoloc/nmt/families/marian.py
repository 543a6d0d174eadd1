"""Marian and OPUS-MT: a SentencePiece model for each side, and ``>>xx<<`` where there are several targets."""

import json
from pathlib import Path
from typing import Any

import langcodes

from ontoloc.languages import primary
from ontoloc.nmt.families.family import Family, Published, WrongLanguagesError
from ontoloc.nmt.tokenizer import Tokenizer


def read(folder: Path, config: Any, source: str, target: str) -> Published:
    settings = json.loads((folder / "tokenizer_config.json").read_bytes())
    if settings.get("separate_vocabs"):
        raise ValueError("CTranslate2 cannot convert a Marian model with separate vocabularies")
    ids = json.loads((folder / "vocab.json").read_bytes())
    pieces = sorted(ids, key=ids.get)
    tokens = {piece[2:-2]: piece for piece in pieces if piece.startswith(">>") and piece.endswith("<<")}
    token = _target_token(tokens, target)
    stated = [str(settings.get(side) or "") for side in ("source_lang", "target_lang")]
    fits = _may_be(stated[0], source) and (token is not None if tokens else _may_be(stated[1], target))
    if not fits:
        raise WrongLanguagesError(f"{stated[0]} to {', '.join(tokens) or stated[1]}")
    tokenizer = Tokenizer(
        (folder / "source.spm").read_bytes(), (folder / "target.spm").read_bytes(), (token,) if token else ()
    )
    outputs = frozenset(tokenizer.target.id_to_piece(list(range(len(tokenizer.target)))))
    return Published(tokenizer, pieces, outputs)


def _target_token(tokens: dict[str, str], target: str) -> str | None:
    """``>>pt_BR<<`` for ``pt-BR`` where the model has it, and otherwise ``>>pt<<`` or ``>>por<<``."""
    tags = {
        langcodes.standardize_tag(code, macro=True): token
        for code, token in tokens.items()
        if langcodes.tag_is_valid(code)
    }
    same_language = (token for tag, token in tags.items() if primary(tag) == primary(target))
    return tags.get(target) or tags.get(primary(target)) or next(same_language, None)


def _may_be(stated: str, language: str) -> bool:
    """OPUS-MT also names groups (``mul``, ``gem``, ``ROMANCE``), whose members are not listed."""
    if not langcodes.tag_is_valid(stated):
        return True
    code = primary(langcodes.standardize_tag(stated))
    return len(code) > 2 or code == primary(language)


FAMILY = Family("MarianMTModel", "MarianMTLoader", read)
