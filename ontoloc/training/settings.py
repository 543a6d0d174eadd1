"""Every hyper-parameter of the four stages."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ontoloc.disentangle.settings import PAPER, ModuleSettings


@dataclass(frozen=True)
class LoopSettings:
    """How the translator's weights are fitted, in stages 1 and 3. In stage 3, None follows the labels."""

    epochs: int | None = None
    batch_size: int | None = None  # pairs a step, over all processes together
    rate: float | None = None  # the peak; None is 1e-4, and for T5 the relative rate
    relative_rate: float | None = None  # the peak as a share of each matrix's root mean square
    embedding_rate: float = 0.04  # large embeddings (T5's) count as this share of their size
    momentum: float = 0.0  # Adam's β1. Over a few hundred steps, the less the better
    warm_up: float = 0.05  # the share of the steps in which the rate rises; it then falls to zero
    weight_decay: float = 0.0
    dropout: float | None = None
    label_smoothing: float = 0.0
    gradient_limit: float = 1.0
    frozen_layers: int = 0  # of the encoder and of the decoder, from the bottom
    averaged: float = 0.0  # the last share of the steps, whose weights are averaged
    patience: int = 3  # checks in which neither loss nor accuracy improves, before stopping
    tolerance: float = 0.01  # later weights are kept unless their accuracy is so far below the best


@dataclass(frozen=True)
class GenericSettings(LoopSettings):
    """Stage 1. The sizes apply to a model trained from nothing, and are those of Transformer base."""

    epochs: int | None = 1
    batch_size: int = 128
    momentum: float = 0.9
    dropout: float = 0.1
    label_smoothing: float = 0.1
    check_steps: int = 2000  # at most so many steps between checks
    vocabulary: int = 32_000
    width: int = 512
    layers: int = 6
    heads: int = 8
    feed_forward: int = 2048


@dataclass(frozen=True)
class JointSettings(LoopSettings):
    """Stage 3. A weight of zero switches its loss off."""

    beta_dis: float = 0.1
    beta_adv: float = 0.05
    module_rate: float = 1e-4  # zero freezes the module, as in the paper's Table 5
    context: bool = True  # the model reads the parent's label and the lexicon's hints beside the label


@dataclass(frozen=True)
class TrainSettings:
    base: str | None = None  # a hub name or a folder; None is the language pair's default
    from_scratch: bool = False  # no base: stage 1 trains one on the corpus
    corpus: tuple[Path, ...] = ()
    lexicons: tuple[Path, ...] = ()
    device: Literal["auto", "cpu", "cuda"] = "auto"
    precision: Literal["auto", "bf16", "fp32"] = "auto"
    seed: int = 0
    validation_share: float = 0.07
    validation_limit: int = 500
    checkpoint_seconds: float = 120.0
    generic: GenericSettings = field(default_factory=GenericSettings)
    module: ModuleSettings = field(default_factory=ModuleSettings)
    joint: JointSettings = field(default_factory=JointSettings)


PRESETS = {
    "default": TrainSettings(),
    "paper": TrainSettings(
        module=PAPER,
        joint=JointSettings(
            batch_size=256,
            momentum=0.9,
            dropout=0.1,
            weight_decay=0.05,
            beta_dis=0.5,
            beta_adv=0.15,
            context=False,
        ),
    ),
}
