"""Fine-tuning as transformers' documentation shows it: Seq2SeqTrainer with its defaults.

    python seq2seq.py T5_FOLDER TRAINING_TSV TEST_TSV SCRATCH EPOCHS

After each epoch it prints a line of JSON: the seconds spent so far, and its translations of the test labels.
Making those is not counted.
"""

# ruff: noqa: E402
import time

STARTED = time.perf_counter()  # before the imports, which ontoloc's time includes too

import csv
import json
import sys
from pathlib import Path

import torch
from thesaurus import TASK
from transformers import (
    AutoModelForSeq2SeqLM,
    AutoTokenizer,
    DataCollatorForSeq2Seq,
    Seq2SeqTrainer,
    Seq2SeqTrainingArguments,
    TrainerCallback,
)


class Report(TrainerCallback):
    not_counted = 0.0

    @torch.no_grad()
    def on_epoch_end(self, *_: object, **__: object) -> None:
        paused = time.perf_counter()
        model.eval()
        texts, german = sorted({row["en"] for row in read(test)}, key=len), []
        for start in range(0, len(texts), 32):
            inputs = tokenizer(
                [TASK + text for text in texts[start : start + 32]], padding=True, return_tensors="pt"
            )
            outputs = model.generate(**inputs, num_beams=4, max_new_tokens=2 * inputs.input_ids.size(1))
            german += tokenizer.batch_decode(outputs, skip_special_tokens=True)
        model.train()
        seconds = paused - STARTED - self.not_counted
        print("\n" + json.dumps({"seconds": seconds, "german": dict(zip(texts, german, strict=True))}))
        self.not_counted += time.perf_counter() - paused


def read(path: str) -> list[dict[str, str]]:
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


if __name__ == "__main__":
    folder, training, test, scratch, epochs = sys.argv[1:]
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForSeq2SeqLM.from_pretrained(folder)
    Seq2SeqTrainer(
        model,
        Seq2SeqTrainingArguments(scratch, num_train_epochs=int(epochs), use_cpu=True),
        DataCollatorForSeq2Seq(tokenizer, model),
        [tokenizer(TASK + row["en"], text_target=row["de"]) for row in read(training)],
        callbacks=[Report()],
    ).train()
