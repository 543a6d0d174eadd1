"""The labels as stages 2 and 3 learn them, and a network that is ready for them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ontoloc.concepts import Pair
from ontoloc.disentangle.pretraining import make_examples
from ontoloc.disentangle.splitter import Splitter
from ontoloc.evaluation import Dataset
from ontoloc.nmt.alphabet import learn_alphabet
from ontoloc.nmt.network import Network
from ontoloc.nmt.tokenizer import UNKNOWN
from ontoloc.terminology import Lexicon
from ontoloc.training.batches import Sample, sample_of
from ontoloc.training.job import Job
from ontoloc.translation.inputs import training_examples

# So many pairs teach T5 its one task, and it need no longer read a prefix that is longer than most labels.
_WITHOUT_TASK = 2000


@dataclass(frozen=True)
class Labels:
    inputs: Sequence[str]  # what the translator reads
    pairs: Sequence[Pair]  # shaped as in translating; what the module reads

    def pieces(self, network: Network) -> set[int]:
        """The ids that the encoder reads."""
        texts = [*self.inputs, *(pair.source for pair in self.pairs)]
        return {piece for text in texts for piece in network.source_ids(text)}

    def samples(self, network: Network) -> list[Sample]:
        examples = make_examples(self.pairs, *splitters(network))
        return [
            sample_of(network, text, pair.target)._replace(label=example)
            for text, pair, example in zip(self.inputs, self.pairs, examples, strict=True)
        ]


@dataclass(frozen=True)
class Lessons:
    network: Network
    training: Labels
    validation: Labels


def prepare_lessons(job: Job) -> Lessons:
    network = job.load(job.generic_model)
    if network.model.config.model_type == "t5" and len(job.training) >= _WITHOUT_TASK:
        network = replace(network, tokenizer=replace(network.tokenizer, source_prefix=()))
    context = job.settings.joint.context
    paths = job.settings.lexicons
    lexicon = Lexicon.open(paths, *job.languages, job.observer) if paths and context else None

    def shaped(dataset: Dataset) -> Labels:
        known = dataset.context(job.training)
        rows = training_examples(dataset.pairs, known, *job.languages, network.tokenizer, lexicon)
        pairs = [Pair(*row[1:], pair.concept) for row, pair in zip(rows, dataset.pairs, strict=True)]
        return Labels([text if context else label for text, label, _ in rows], pairs)

    training, validation = shaped(job.training), shaped(job.validation)
    # The model must be able to copy from parents and hints as well.
    given = [
        text.removeprefix(pair.source) for text, pair in zip(training.inputs, training.pairs, strict=True)
    ]
    written = [*(pair.target for pair in training.pairs), *given]
    network = learn_alphabet(network, [text.replace("\0", "") for text in written])  # no piece may hold a NUL
    return Lessons(network, training, validation)


def splitters(network: Network) -> tuple[Splitter, Splitter]:
    """The translator's own pieces and ids, for the module."""
    unknown = network.ids[UNKNOWN]
    source, target = (
        Splitter(
            model, [network.ids.get(piece, unknown) for piece in model.id_to_piece(list(range(len(model))))]
        )
        for model in (network.tokenizer.source, network.tokenizer.target)
    )
    return source, target
