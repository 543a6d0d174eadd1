"""The tuned script: rdflib, and CTranslate2 int8 with beam 4, batches of 64 and one worker per core.

    python tuned.py CONVERTED_T5_FOLDER INPUT OUTPUT CORES

The folder holds spiece.model too, so transformers is never imported.
"""

import sys

import ctranslate2
import sentencepiece
from thesaurus import TASK, localise


def translate(texts: list[str]) -> dict[str, str]:
    pieces = sentencepiece.SentencePieceProcessor(model_file=f"{folder}/spiece.model")
    translator = ctranslate2.Translator(
        folder, compute_type="int8", inter_threads=int(cores), intra_threads=1
    )
    inputs = [[*encoded, "</s>"] for encoded in pieces.encode([TASK + text for text in texts], out_type=str)]
    # CTranslate2 sorts by length before it cuts the batches. The limit keeps a loop from holding one up.
    limit = 2 * max(map(len, inputs))
    results = translator.translate_batch(inputs, max_batch_size=64, beam_size=4, max_decoding_length=limit)
    return {text: pieces.decode(result.hypotheses[0]) for text, result in zip(texts, results, strict=True)}


if __name__ == "__main__":
    folder, source, output, cores = sys.argv[1:]
    localise(source, output, translate)
