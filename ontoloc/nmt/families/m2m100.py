"""M2M-100: one vocabulary, and a language token before the input and before the output."""

import json
from pathlib import Path
from typing import Any

from transformers.models.m2m_100.tokenization_m2m_100 import FAIRSEQ_LANGUAGE_CODES

from ontoloc.languages import primary
from ontoloc.nmt.families.family import Family, Published, WrongLanguagesError
from ontoloc.nmt.tokenizer import Tokenizer


def read(folder: Path, config: Any, source: str, target: str) -> Published:
    languages = FAIRSEQ_LANGUAGE_CODES["m2m100"]
    if not {primary(source), primary(target)}.issubset(languages):
        raise WrongLanguagesError(f"between {', '.join(languages)}")
    ids = json.loads((folder / "vocab.json").read_bytes())
    pieces = [*sorted(ids, key=ids.get), *(f"__{language}__" for language in languages)]
    model = (folder / "sentencepiece.bpe.model").read_bytes()
    return Published(
        Tokenizer(model, model, (f"__{primary(source)}__",), (f"__{primary(target)}__",)), pieces
    )


FAMILY = Family("M2M100ForConditionalGeneration", "M2M100Loader", read)
