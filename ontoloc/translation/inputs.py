"""The model's input. Training and translating both build it here."""

import json
import zlib
from collections.abc import Sequence
from pathlib import Path

from ontoloc.concepts import Pair
from ontoloc.errors import ModelError
from ontoloc.nmt.folder import MEMORY
from ontoloc.nmt.tokenizer import Tokenizer
from ontoloc.proposals import Context
from ontoloc.terminology import Lexicon
from ontoloc.translation.glossary import Glossary
from ontoloc.translation.grammar import grammar_of
from ontoloc.translation.knowledge import Knowledge
from ontoloc.translation.memory import Memory
from ontoloc.translation.shaping import Shape, shape_of
from ontoloc.translation.sources.lexicon import likeliest
from ontoloc.translation.words import words_of

_HINTS = 4
_PARENT_WORDS = 12


def shaped(label: str, knowledge: Knowledge, tokenizer: Tokenizer) -> Shape:
    return shape_of(label, knowledge, lambda word: len(tokenizer.source.encode(word)))


def model_input(text: str, concept: str, knowledge: Knowledge, *, translated_parent: bool = True) -> str:
    """For a model that reads context: ``label | parent | hint; hint``.

    The parent is in the target language where a person has translated it.
    """
    parent = ""
    if found := knowledge.parent(concept):
        parent = (translated_parent and knowledge.memory.label_of(*found)) or found[1]
    fields = [text, " ".join(parent.split()[:_PARENT_WORDS]), "; ".join(_hints(text, knowledge))]
    while not fields[-1] and len(fields) > 1:
        fields.pop()
    return " ".join(" | ".join(fields).split())


def training_examples(
    pairs: Sequence[Pair],
    context: Context,
    source: str,
    target: str,
    tokenizer: Tokenizer,
    lexicon: Lexicon | None = None,
) -> list[tuple[str, str, str]]:
    """For each pair: the model's input, the shaped label within it, and the text that it should write.

    ``context.trusted`` holds the pairs whose translations may serve as parents: the training pairs.
    """
    grammar = grammar_of(source)
    memory, glossary = Memory(context.trusted, grammar), Glossary((), grammar, grammar_of(target))
    knowledge = Knowledge(source, target, context, memory, glossary, lexicon)
    examples = []
    for pair in pairs:
        shape = shaped(pair.source, knowledge, tokenizer)
        wanted = " ".join(pair.target.strip().removeprefix(shape.notation.strip()).split()) or pair.target
        # A new branch has no translated parents, so some examples go without.
        translated = zlib.crc32(pair.source.encode()) % 5 > 0
        text = model_input(shape.text, pair.concept, knowledge, translated_parent=translated)
        examples.append((text, shape.text, wanted.lower() if shape.all_caps and wanted.isupper() else wanted))
    return examples


def save_memory(folder: Path, pairs: Sequence[Pair]) -> None:
    """Keep a trained model's pairs with it: they are its memory, and its parents' translations."""
    (folder / MEMORY).write_text(json.dumps(list(pairs), ensure_ascii=False, indent=0), encoding="utf-8")


def load_memory(folder: Path) -> list[Pair]:
    if not (folder / MEMORY).exists():
        return []
    try:
        return [Pair(*map(str, pair)) for pair in json.loads((folder / MEMORY).read_bytes())]
    except (OSError, ValueError, TypeError) as error:
        raise ModelError(f"{folder}: the model folder is damaged ({MEMORY}: {error})") from error


def _hints(text: str, knowledge: Knowledge) -> list[str]:
    """The lexicon's wordings for the label or, where it has none, for its longest words."""
    if knowledge.lexicon is None:
        return []
    if whole := likeliest(knowledge.senses(text), knowledge.lexicon):
        return whole[: _HINTS - 1]
    words = knowledge.source_grammar.content(words_of(text))
    chosen = sorted(dict.fromkeys(words), key=len, reverse=True)[:_HINTS]
    each = _HINTS // max(1, len(chosen))
    return [
        hint
        for word in dict.fromkeys(words)
        if word in chosen
        for hint in likeliest(knowledge.senses(word), knowledge.lexicon)[: min(each, 2)]
    ]
