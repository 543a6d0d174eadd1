"""The usual script: rdflib, and transformers' generate with beam 4 in sorted batches.

    python usual.py T5_FOLDER INPUT OUTPUT [BATCHES]

With BATCHES, only that many are decoded, evenly spaced from a seeded start, and the seconds that the others
would have taken are printed. Whole batches are sampled because a sample of labels would need more padding.
"""

import random
import sys
import time

import torch
from thesaurus import TASK, localise
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

BATCH = 32


@torch.inference_mode()
def translate(texts: list[str]) -> dict[str, str]:
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForSeq2SeqLM.from_pretrained(folder)
    lengths = dict(zip(texts, map(len, tokenizer(texts).input_ids), strict=True))
    texts = sorted(texts, key=lengths.get)
    batches = [texts[start : start + BATCH] for start in range(0, len(texts), BATCH)]
    count, offset = min([len(batches), *map(int, sample)]), random.Random(0).random()

    german = {text: text for text in texts}  # so that a sampled run writes as much as a whole one
    started = time.perf_counter()
    for number in range(count):
        batch = batches[int((number + offset) * len(batches) / count)]
        inputs = tokenizer([TASK + text for text in batch], padding=True, return_tensors="pt")
        outputs = model.generate(**inputs, num_beams=4, max_new_tokens=2 * lengths[batch[-1]] + 12)
        german.update(zip(batch, tokenizer.batch_decode(outputs, skip_special_tokens=True), strict=True))
    if sample:
        print((time.perf_counter() - started) * (len(batches) / count - 1))
    return german


if __name__ == "__main__":
    folder, source, output, *sample = sys.argv[1:]
    localise(source, output, translate)
