"""Capitals that the model cannot write: T5 has no ``Ö``, and gives "⁇kologie" for Ecology."""

from collections.abc import Sequence
from functools import cache

from ontoloc.nmt.decoder import Decoder
from ontoloc.nmt.tokenizer import Tokenizer
from ontoloc.translation.knowledge import Knowledge
from ontoloc.translation.repair import LOST_CAPITAL

# Against the model's log-probability: each further letter that a piece of its vocabulary spells, and a
# word that the lexicon knows.
_PER_LETTER = 2.5
_KNOWN_WORD = 20


def choose_capitals(
    lost: Sequence[tuple[str, str]], decoder: Decoder, knowledge: Knowledge
) -> dict[tuple[str, str], str]:
    """The first letter for each model input and rest of a word. The model is asked about the lower case."""
    letters = knowledge.grammar.rare_capitals
    options = [(text, letter.lower() + rest) for text, rest in dict.fromkeys(lost) for letter in letters]
    merits: dict[tuple[str, str], tuple[float, str]] = {}
    for index, scored in decoder.score(options):
        text, word = options[index]
        merit = scored.score + _PER_LETTER * _spelled(word, decoder.tokenizer)
        if knowledge.lexicon is not None and knowledge.lexicon.frequency(word):
            merit += _KNOWN_WORD
        key = text, word[1:]
        merits[key] = max(merits.get(key, (merit, word[0].upper())), (merit, word[0].upper()))
    return {key: letter for key, (_, letter) in merits.items()}


def with_chosen_capitals(text: str, model_input: str, letters: dict[tuple[str, str], str]) -> str:
    return LOST_CAPITAL.sub(lambda lost: letters.get((model_input, lost[1]), lost[0][0]) + lost[1], text)


def _spelled(word: str, tokenizer: Tokenizer) -> int:
    """How much of the word's beginning is also the beginning of a piece."""
    starts = _piece_starts(tokenizer)
    return max((size for size in range(1, len(word) + 1) if word[:size] in starts), default=0)


@cache
def _piece_starts(tokenizer: Tokenizer) -> frozenset[str]:
    pieces = tokenizer.target.id_to_piece(list(range(len(tokenizer.target))))
    words = [word for piece in pieces if not (word := piece.lstrip("\u2581").lower())[:1].isascii()]
    return frozenset(word[:size] for word in words for size in range(1, len(word) + 1))
