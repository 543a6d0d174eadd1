"""The device that training runs on, and the other processes when ``torchrun`` started several."""

import os
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, TypeVar

import torch
from torch import distributed, nn

from ontoloc.errors import ModelError
from ontoloc.nmt.devices import usable_cores
from ontoloc.training.settings import TrainSettings

Item = TypeVar("Item")

_WAIT = timedelta(hours=12)  # the others wait while the first process learns a vocabulary or runs stage 2


@dataclass(frozen=True)
class Hardware:
    device: torch.device
    bf16: bool
    rank: int = 0
    processes: int = 1

    @property
    def leads(self) -> bool:
        """Only the first process writes files."""
        return self.rank == 0

    def autocast(self) -> AbstractContextManager[Any]:
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self.bf16)

    def share(self, batch: Sequence[Item]) -> Sequence[Item]:
        """This process's part of a batch."""
        return batch[self.rank :: self.processes]

    def parallel(self, module: nn.Module) -> nn.Module:
        """The module, with its gradients averaged over the processes."""
        if self.processes == 1:
            return module
        # A loss that is switched off leaves parameters without a gradient.
        return nn.parallel.DistributedDataParallel(module, find_unused_parameters=True)

    def agreed(self, value: Item) -> Item:
        """The first process's value. Every process waits here for it."""
        values = [value]
        if self.processes > 1:
            distributed.broadcast_object_list(values)
        return values[0]


@contextmanager
def using_hardware(settings: TrainSettings) -> Iterator[Hardware]:
    device = _device(settings.device)
    bf16 = _has_bf16(device) if settings.precision == "auto" else settings.precision == "bf16"
    processes = int(os.environ.get("WORLD_SIZE", 1))
    threads = torch.get_num_threads()
    if processes > 1:
        distributed.init_process_group("nccl" if device.type == "cuda" else "gloo", timeout=_WAIT)
    torch.set_num_threads(min(threads, usable_cores()))
    torch.set_flush_denormal(True)  # the softmax makes many such numbers, and a CPU is slow with them
    try:
        with torch.random.fork_rng([device] if device.type == "cuda" else []):
            yield Hardware(device, bf16, distributed.get_rank() if processes > 1 else 0, processes)
    except torch.OutOfMemoryError as error:
        raise ModelError(
            "the GPU is out of memory: free some and run this again, lower batch_size, or use --device cpu"
        ) from error
    finally:
        torch.set_num_threads(threads)
        torch.set_flush_denormal(False)
        if processes > 1:
            distributed.destroy_process_group()


def _device(wanted: str) -> torch.device:
    if wanted == "cpu" or (wanted == "auto" and not torch.cuda.is_available()):
        return torch.device("cpu")
    if not torch.cuda.is_available():
        raise ModelError("torch finds no CUDA device: install a build of torch for CUDA, or use --device cpu")
    device = torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0)))
    torch.cuda.set_device(device)
    return device


def _has_bf16(device: torch.device) -> bool:
    """In hardware. Emulated, it is several times slower than FP32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())
