"""Stopping, going on, several processes, and folders that are not ours."""

import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file

from ontoloc.errors import InputError, ModelError, OutputError
from ontoloc.training import configure, train
from ontoloc.training.checkpoint import State
from ontoloc.training.loop import record
from ontoloc.training.objective import Check
from ontoloc.training.workspace import Workspace
from tests.training import toy


class Meddler(toy.Listener):
    """Does something after a number of steps of a stage."""

    def __init__(self, action, steps=5, stage=3):
        super().__init__()
        self.action, self.steps, self.title = action, steps, f"Stage {stage}: training"

    @contextmanager
    def task(self, description, total=None):
        def advance(done):
            if description == self.title:
                self.steps -= done
                if self.steps == 0:
                    self.action()

        yield advance


def press_ctrl_c():
    signal.raise_signal(signal.SIGINT)


def die():
    raise SystemExit


def weights(output, stage=3):
    result = Workspace(output).result(stage)
    return {name: value for path in result.rglob("*.safetensors") for name, value in load_file(path).items()}


@pytest.fixture
def quick(untrained):
    settings = toy.settings(untrained("t5"), epochs=3, dropout=0.1, averaged=0.9)
    return replace(settings, module=replace(settings.module, epochs=2))


@pytest.fixture
def run(table, tmp_path):
    """Ctrl-C must work here even if the tests were started in the background, which ignores it."""

    def run(settings, *observer, name="model", files=(table,), last_stage=3, **options):
        train(files, "en", "de", tmp_path / name, settings, *observer, last_stage=last_stage, **options)
        return tmp_path / name

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield run
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize(
    ("action", "error", "seconds", "step"),
    [(press_ctrl_c, KeyboardInterrupt, 1000, 9), (die, SystemExit, 0, 8)],
)
def test_a_resumed_run_ends_with_the_weights_of_an_unbroken_one(action, error, seconds, step, run, quick):
    with pytest.raises(error):
        run(replace(quick, checkpoint_seconds=seconds), Meddler(action, 9))
    listener = toy.Listener()
    resumed = weights(run(quick, listener))
    assert {"Stage 2 is done already.", f"Going on from step {step} of 12."} <= set(listener.notes)
    torch.testing.assert_close(resumed, weights(run(quick, name="unbroken")), rtol=0, atol=0)


def test_stage_1_resumes_too(run, table):
    settings = replace(
        toy.SETTINGS, from_scratch=True, corpus=(table,), generic=replace(toy.SETTINGS.generic, epochs=2)
    )
    with pytest.raises(KeyboardInterrupt):
        run(settings, Meddler(press_ctrl_c, stage=1))
    resumed, unbroken = (weights(run(settings, name=name, last_stage=1), 1) for name in ("model", "unbroken"))
    torch.testing.assert_close(resumed, unbroken, rtol=0, atol=0)


def test_the_seed_decides(run, quick):
    first, second = (weights(run(replace(quick, seed=seed), name=str(seed))) for seed in (0, 1))
    assert not first["shared.weight"].equal(second["shared.weight"])


def test_going_on_is_refused_when_settings_or_labels_changed(run, quick, tmp_path):
    run(quick, last_stage=2)
    faster = replace(quick, joint=replace(quick.joint, rate=0.01))
    run(faster)  # stage 2 does not depend on this
    with pytest.raises(OutputError, match=r"changed since: joint\.rate\. .*--restart"):
        run(quick)
    fewer = [toy.write_table(tmp_path / "fewer.tsv", toy.PAIRS[1:])]
    with pytest.raises(OutputError, match="changed since: labels"):
        run(faster, files=fewer)
    assert weights(run(quick, files=fewer, restart=True))


def test_a_damaged_checkpoint_is_named(run, quick, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        run(quick, Meddler(press_ctrl_c))
    checkpoint = Workspace(tmp_path / "model").checkpoint(3)
    checkpoint.write_bytes(checkpoint.read_bytes()[:-10])
    with pytest.raises(InputError, match=r"checkpoint\.safetensors: is damaged"):
        run(quick)


def test_a_second_run_is_refused_while_the_first_is_at_work(run, quick):
    def again():
        with pytest.raises(OutputError, match="another training"):
            run(quick)

    meddler = Meddler(again)
    assert weights(run(quick, meddler))
    assert meddler.steps < 0


@pytest.mark.parametrize("name", ["model/thesis.txt", "model.training/thesis.txt", "model"])
def test_what_is_not_ours_is_never_replaced(name, run, quick, tmp_path):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("years of work")
    with pytest.raises(OutputError):
        run(quick, last_stage=4)
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()] == ["years of work"]


def test_an_older_model_stays_until_the_new_one_is_whole(run, quick, tmp_path):
    card = run(quick, last_stage=4) / "ontoloc-model.json"
    old, other = card.read_bytes(), replace(quick, seed=1)
    with pytest.raises(OutputError, match=r"notes\.txt"):
        run(other, Meddler(card.with_name("notes.txt").touch), last_stage=4)
    assert card.read_bytes() == old
    shutil.move(card.with_name("notes.txt"), tmp_path)
    run(other, last_stage=4)
    assert card.read_bytes() != old


def test_a_full_gpu_and_a_diverging_run_are_clear_errors(run, quick):
    def exhaust():
        raise torch.OutOfMemoryError

    with pytest.raises(ModelError, match="GPU is out of memory"):
        run(quick, Meddler(exhaust))
    with pytest.raises(ModelError, match="diverged"):
        run(replace(quick, joint=replace(quick.joint, rate=1e30)))


def test_a_rising_loss_does_not_count_against_a_rising_accuracy():
    weight = torch.zeros(1)
    state, seen = State(torch.optim.SGD([weight])), []
    for loss, accuracy in [(1.0, 0.5), (1.2, 0.6), (1.3, 0.595), (1.4, 0.4)]:
        weight += 1
        record(state, Check(loss, accuracy), tolerance=0.01)
        seen.append((state.progress.checks_without_gain, state.best[0].item()))
    assert seen == [(0, 1), (0, 2), (1, 3), (2, 3)]


def test_training_stops_when_nothing_improves(run, quick):
    listener = toy.Listener()
    still = replace(quick.joint, epochs=50, rate=1e-30, patience=2)
    run(replace(quick, joint=still), listener)
    assert sum(note.startswith("Step") for note in listener.notes) == 3


def test_two_processes_learn_what_one_does(run, table, untrained, tmp_path):
    config = tmp_path / "ontoloc.toml"
    tables = {
        "generic": {"epochs": 1, "batch_size": 24, "dropout": 0},
        "module": {"epochs": 2, "dropout": 0},
        # The second batch is too small to share.
        "joint": {"epochs": 2, "batch_size": 89, "rate": 1e-3, "dropout": 0},
    }
    top = {"base": str(untrained("t5")), "corpus": str(table), "precision": "fp32", "device": "cpu"}
    lines = [f"{key} = '{value}'" for key, value in top.items()]
    lines += [f"{name}.{key} = {value}" for name, values in tables.items() for key, value in values.items()]
    config.write_text("\n".join(["[train]", *lines]))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    launch = ["--nproc-per-node=2", "--master-addr=127.0.0.1", f"--master-port={port}", "-m", "ontoloc"]
    arguments = ["train", table, "--to=de", "--config", config, "-o", tmp_path / "two", "--stage=3"]
    subprocess.run(
        [sys.executable, "-m", "torch.distributed.run", *launch, *arguments], check=True, timeout=300
    )

    one, two = weights(run(configure(top | tables))), weights(tmp_path / "two")
    start = load_file(untrained("t5") / "model.safetensors")
    for name in start.keys() - {"shared.weight"}:
        assert (one[name] - two[name]).norm() < 0.01 * (one[name] - start[name]).norm(), name


def test_what_a_killed_run_left_half_written_is_cleared_away(run, quick, tmp_path):
    run(quick, last_stage=2)
    (tmp_path / ".model.0a1b2c3d.part").mkdir()
    (tmp_path / "model.training" / "stage-2" / ".result.0a1b2c3d.part").mkdir()
    run(quick, last_stage=2)
    assert not list(tmp_path.rglob("*.part"))


def test_invisible_characters_in_labels_do_not_stop_a_training(run, quick, tmp_path):
    odd = [pair._replace(target=f"{pair.target}\xad\u200b\x1b\0x\u2581") for pair in toy.PAIRS]
    assert run(quick, files=[toy.write_table(tmp_path / "odd.tsv", odd)], last_stage=4).is_dir()
