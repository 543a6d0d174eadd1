"""The training loop of stages 1 and 3."""

import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any

import torch
from torch import Tensor

from ontoloc.disentangle.pretraining import BETAS
from ontoloc.errors import ModelError
from ontoloc.training.batches import Batch
from ontoloc.training.checkpoint import State
from ontoloc.training.job import Job
from ontoloc.training.objective import Check, TranslationObjective
from ontoloc.training.optimizing import clip_gradients, set_rates
from ontoloc.training.settings import LoopSettings

_AVERAGE_EVERY = 5  # steps; neighbouring weights hardly differ


@dataclass(frozen=True)
class Plan:
    stage: int
    settings: LoopSettings
    batches: Iterable[Batch]  # of all epochs, the same in every run and process
    steps: int
    check_steps: int
    validation: Sequence[Batch]


def fit(objective: TranslationObjective, groups: list[dict[str, Any]], plan: Plan, job: Job) -> None:
    """Train, going on from the checkpoint if there is one, and leave the objective with its best weights."""
    hardware, observer, settings = job.hardware, job.observer, plan.settings
    checkpoint = job.workspace.checkpoint(plan.stage)
    state = State(torch.optim.AdamW(groups, betas=BETAS, weight_decay=settings.weight_decay, fused=True))
    if hardware.agreed(checkpoint.exists()):
        state.load(checkpoint)
        observer.note(f"Going on from step {state.progress.step:,} of {plan.steps:,}.")
    progress = state.progress
    parallel = hardware.parallel(objective.train())
    saved = time.monotonic()
    with (
        observer.task(f"Stage {plan.stage}: training", plan.steps - progress.step) as advance,
        _noting_ctrl_c() as interrupted,
    ):
        for batch in islice(plan.batches, progress.step, plan.steps):
            # Seeded by the step, so that a resumed run draws what an unbroken one would have.
            torch.manual_seed(job.settings.seed * plan.steps + progress.step)
            _step(state, parallel(batch), plan)
            _average(state, plan)
            if progress.step % plan.check_steps == 0 or progress.step == plan.steps:
                check = objective.check(plan.validation)
                observer.note(
                    f"Step {progress.step:,} of {plan.steps:,}: validation loss {check.loss:.3f}, "
                    f"{check.accuracy:.1%} of the pieces right."
                )
                record(state, check, settings.tolerance)
            advance(1)
            if progress.checks_without_gain >= settings.patience:
                observer.note("Stopping early, since the validation scores no longer improve.")
                break
            if hardware.leads and (
                interrupted() or time.monotonic() - saved >= job.settings.checkpoint_seconds
            ):
                state.save(checkpoint)
                saved = time.monotonic()
            if interrupted():
                raise KeyboardInterrupt
    state.set_weights(state.best)
    objective.eval()


def record(state: State, check: Check, tolerance: float) -> None:
    """The loss rises as the model grows sure of itself, while it still gets more right: either counts."""
    progress = state.progress
    gained = check.loss < progress.lowest_loss or check.accuracy > progress.highest_accuracy
    progress.checks_without_gain = 0 if gained else progress.checks_without_gain + 1
    progress.lowest_loss = min(progress.lowest_loss, check.loss)
    progress.highest_accuracy = max(progress.highest_accuracy, check.accuracy)
    if check.accuracy >= progress.highest_accuracy - tolerance:
        state.best = state.copy_weights()


def _step(state: State, loss: Tensor, plan: Plan) -> None:
    optimizer = state.optimizer
    loss.backward()
    if not clip_gradients(optimizer, plan.settings.gradient_limit):
        raise ModelError(f"training diverged at step {state.progress.step + 1}: lower the rate")
    set_rates(optimizer, state.progress.step, plan.steps, plan.settings.warm_up)
    optimizer.step()
    optimizer.zero_grad()
    state.progress.step += 1


@torch.no_grad()
def _average(state: State, plan: Plan) -> None:
    """Keep a running mean over the last steps, which replaces the weights at the end."""
    progress = state.progress
    left = plan.steps - progress.step
    if left >= plan.settings.averaged * plan.steps or left % _AVERAGE_EVERY:
        return
    progress.averaged_steps += 1
    state.average = state.average or state.copy_weights()
    for mean, weight in zip(state.average, state.weights, strict=True):
        mean.lerp_(weight, 1 / progress.averaged_steps)
    if not left:
        state.set_weights(state.average)


@contextmanager
def _noting_ctrl_c() -> Iterator[Callable[[], bool]]:
    """Put the first Ctrl-C off until the step is done and saved. A second one stops at once."""
    pressed = threading.Event()

    def note(*_: object) -> None:
        pressed.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    ours = (
        threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    )
    if ours:
        signal.signal(signal.SIGINT, note)
    try:
        yield pressed.is_set
    finally:
        if ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)
