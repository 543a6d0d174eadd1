"""What stages 1 and 3 minimise: L_nmt alone, and Eq. 9 of Tian et al. Weight decay is the optimiser's."""

from collections.abc import Iterable
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ontoloc.disentangle.losses.adversarial import adversarial_loss
from ontoloc.disentangle.network import Vae
from ontoloc.disentangle.objective import Outcome, disentanglement_loss
from ontoloc.disentangle.settings import ModuleSettings
from ontoloc.disentangle.transformer import TransformerReader
from ontoloc.disentangle.words import EmbeddingReader, Reader, pad
from ontoloc.nmt.network import Network
from ontoloc.training.batches import Batch
from ontoloc.training.hardware import Hardware
from ontoloc.training.settings import JointSettings, LoopSettings


class Prediction(NamedTuple):
    """The decoder's view of each target piece, given the right ones before it."""

    logits: Tensor  # [labels, length, outputs]
    wanted: Tensor  # [labels, length]
    mask: Tensor

    def loss(self, smoothing: float = 0.0) -> Tensor:
        """Summed over the pieces."""
        wanted = self.wanted.masked_fill(~self.mask, -100).flatten()
        logits = self.logits.flatten(0, 1).float()
        return functional.cross_entropy(logits, wanted, reduction="sum", label_smoothing=smoothing)


class Check(NamedTuple):
    """For each piece of the validation targets."""

    loss: float
    accuracy: float


class TranslationObjective(nn.Module):
    """Each process takes its share of a batch. The mean of their results is the whole batch's loss."""

    def __init__(self, network: Network, settings: LoopSettings, hardware: Hardware) -> None:
        super().__init__()
        self.model = network.model
        self.network = network
        self.hardware = hardware
        self.smoothing = settings.label_smoothing
        # A gradient of the whole table for each lookup is slow, so only their sum is made dense.
        for stack in self.model.get_encoder(), self.model.get_decoder():
            stack.embed_tokens.sparse = hardware.processes == 1  # DDP would take this to mean the sum
            stack.embed_tokens.weight.register_hook(Tensor.to_dense)

    def forward(self, batch: Batch) -> Tensor:
        with self.hardware.autocast():
            return self.translate(batch)[0]

    def translate(self, batch: Batch) -> tuple[Tensor, Prediction]:
        share = self.hardware.share(batch)
        # A process without a share must still take part in the step.
        prediction = self.predict(share or batch[:1])
        weight = bool(share) * self.hardware.processes / sum(len(sample.target) for sample in batch)
        return weight * prediction.loss(self.smoothing), prediction

    def predict(self, batch: Batch) -> Prediction:
        sources, visible = pad([sample.source for sample in batch], self.hardware.device)
        wanted, mask = pad([sample.target for sample in batch], self.hardware.device)
        written = functional.pad(wanted[:, :-1], (1, 0), value=self.model.config.decoder_start_token_id)
        logits = self.model(sources, visible, decoder_input_ids=written, use_cache=False).logits
        return Prediction(logits, wanted, mask)

    @torch.no_grad()
    def check(self, batches: Iterable[Batch]) -> Check:
        self.eval()
        loss = right = pieces = 0.0
        with self.hardware.autocast():
            for prediction in map(self.predict, batches):
                loss += prediction.loss().item()
                right += (prediction.logits.argmax(2) == prediction.wanted)[prediction.mask].sum().item()
                pieces += prediction.mask.sum().item()
        self.train()
        return self.hardware.agreed(Check(loss / pieces, right / pieces))


class JointObjective(TranslationObjective):
    def __init__(
        self, network: Network, vae: Vae, settings: JointSettings, module: ModuleSettings, hardware: Hardware
    ) -> None:
        super().__init__(network, settings, hardware)
        self.vae = vae
        self.settings = settings
        self.module_settings = module

    def forward(self, batch: Batch) -> Tensor:
        with self.hardware.autocast():
            loss, prediction = self.translate(batch)
            if not self.settings.beta_dis and not self.settings.beta_adv:
                return loss
            outcome = self.disentangle(batch)
            loss = loss + self.settings.beta_dis * outcome.loss
            if self.settings.beta_adv and (share := self.hardware.share(batch)):
                weight = len(share) * self.hardware.processes / len(batch)
                loss = loss + self.settings.beta_adv * weight * self.contest(prediction, outcome)
            return loss

    def disentangle(self, batch: Batch) -> Outcome:
        """L_dis, on the whole batch in every process: its negatives come from the batch."""
        labels = [sample.label for sample in batch if sample.label]
        return disentanglement_loss(self.vae, self._reader(), labels, self.module_settings)

    def contest(self, prediction: Prediction, outcome: Outcome) -> Tensor:
        """L_adv. ŷ is the expected embedding at each position, since a chosen piece has no gradient."""
        reader = self._reader()
        label = slice(len(self.network.tokenizer.target_prefix), -1)
        mask = prediction.mask[:, label.start + 1 :]  # shifted, which drops the end token
        chances = prediction.logits[:, label].softmax(2)
        expected = (chances @ reader.embeddings[: chances.size(2)].detach()).float()
        # The judge sees a copy, and only the copy's gradient is handed on: none reaches its weights.
        copy = expected.detach().requires_grad_()
        rows = list(self.hardware.share(range(len(outcome.source))))
        meanings = (
            outcome.source[rows],
            self.vae.meaning(reader.read_embedded(copy, mask)),
            outcome.target[rows],
        )
        if self.module_settings.matching == "contrastive":  # that loss leaves the vectors' lengths free
            loss = adversarial_loss(*(functional.normalize(meaning.float(), dim=1) for meaning in meanings))
        else:
            loss = adversarial_loss(*(meaning.float() for meaning in meanings))
        (gradient,) = torch.autograd.grad(loss, copy)
        return loss.detach() + ((expected - expected.detach()) * gradient).sum()

    def _reader(self) -> Reader:
        return reader_of(self.network, self.module_settings)


def reader_of(network: Network, settings: ModuleSettings) -> Reader:
    """The module reads the translator's own weights, so its losses shape them."""
    if settings.inputs == "transformer":
        return TransformerReader(network)
    return EmbeddingReader(network.model.get_input_embeddings().weight, sparse=True)
