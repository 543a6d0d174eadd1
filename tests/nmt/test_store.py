"""Choosing, fetching and caching models, and what goes wrong with it."""

import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import ctranslate2
import pytest
import torch

from ontoloc.errors import ModelError
from ontoloc.nmt import find_model, installed_models, remove_model
from ontoloc.nmt.decoder import Decoder
from ontoloc.nmt.folder import CARD

FETCH = [sys.executable, "-c", "from ontoloc.cli import main; main()", "models", "fetch"]


class Hub(BaseHTTPRequestHandler):
    """Serves ``server.models``, a mapping of names to folders, and refuses every other name."""

    def do_GET(self):
        self.server.asked.append(self.path)
        path = self.path.partition("?")[0].removeprefix("/api/models").strip("/")
        name = "/".join(path.split("/")[:2])
        folder, status, body = self.server.models.get(name), 200, b""
        if folder is None:
            status = 403
        elif "/resolve/" in path:
            body = (folder / path.rpartition("/")[2]).read_bytes()
        else:
            files = [(file.name, self.server.size or file.stat().st_size) for file in folder.iterdir()]
            siblings = [{"rfilename": file, "size": size} for file, size in files]
            tree = [{"type": "file", "path": file, "size": size, "oid": "0" * 40} for file, size in files]
            body = json.dumps(
                tree if "/tree/" in path else {"id": name, "sha": "a" * 40, "siblings": siblings}
            )
            body = body.encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", f'"{hashlib.sha1(body).hexdigest()}"')
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(cache, tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.models, server.asked, server.size = {}, [], None
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "downloads"))
    yield server
    server.shutdown()
    server.server_close()


def fetch(*words):
    return subprocess.run([*FETCH, *words], capture_output=True, text=True, stdin=subprocess.DEVNULL)


def test_the_default_is_opus_mt_and_then_needs_no_network(hub, marian):
    hub.models["Helsinki-NLP/opus-mt-en-de"] = marian[0]
    assert "Helsinki-NLP/opus-mt-en-de is ready" in fetch("--to", "de").stderr
    hub.asked.clear()
    code = "import sys, ontoloc.nmt as n; print(n.find_model(None, 'en', 'de').card.name)"
    code += "; print('transformers' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout.split() == ["Helsinki-NLP/opus-mt-en-de", "False"]
    assert hub.asked == []


def test_a_large_download_needs_consent(hub, m2m100):
    hub.models["facebook/m2m100_418M"], hub.size = m2m100[0], 1_900_000_000
    done = fetch("--to", "pl")
    assert done.returncode == 1
    assert "facebook/m2m100_418M: the download of 1.9 GB was not confirmed" in done.stderr
    assert not any("/resolve/" in path for path in hub.asked)


def test_a_named_model_is_never_replaced(hub, marian):
    hub.models["google-t5/t5-small"] = marian[0]
    done = fetch("Helsinki-NLP/opus-mt-en-de", "--to", "de")
    assert done.returncode == 1
    assert "HTTP 403" in done.stderr
    assert installed_models() == []


def test_an_unreachable_hub_gets_one_message(hub, cache):
    hub.shutdown()
    hub.server_close()
    done = fetch("--to", "de")
    assert done.returncode == 1
    assert "could not be downloaded from the hub" in done.stderr
    assert len(done.stderr.strip().splitlines()) == 1
    assert not cache.exists()


def test_a_conversion_that_was_killed_is_done_again(marian, cache):
    process = subprocess.Popen([*FETCH, str(marian[0]), "--to", "de"])
    while not list(cache.glob("models/.*.part")) and process.poll() is None:
        time.sleep(0.01)
    process.kill()
    assert process.wait() == -signal.SIGKILL
    assert installed_models() == []
    model = find_model(str(marian[0]), "en", "de")
    assert [path for path in (cache / "models").iterdir() if path.is_dir()] == [model.folder]


def test_a_damaged_cache_is_rebuilt_and_a_model_can_be_removed(marian, cache):
    model = find_model(str(marian[0]), "en", "de")
    weights = model.folder / "ct2" / "model.bin"
    whole = weights.read_bytes()
    weights.write_bytes(whole[:-1] + bytes([whole[-1] ^ 1]))
    assert find_model(str(marian[0]), "en", "de") == model
    assert weights.read_bytes() == whole
    assert remove_model(model.card.name) == [model]
    assert installed_models() == []


def test_a_model_folder_that_cannot_be_used_says_why(marian, cache, tmp_path):
    folder = shutil.copytree(find_model(str(marian[0]), "en", "de").folder, tmp_path / "mine")
    with pytest.raises(ModelError, match="translates en to de, not en to nl"):
        find_model(str(folder), "en", "nl")
    (folder / "tokenizer" / "source.spm").unlink()
    with pytest.raises(ModelError, match=r"damaged \(tokenizer/source.spm is missing"):
        find_model(str(folder), "en", "de")
    (folder / CARD).write_text('{"format": 99}')
    with pytest.raises(ModelError, match="format 99"):
        find_model(str(folder), "en", "de")
    with pytest.raises(ModelError, match="not a model folder"):
        find_model(str(tmp_path), "en", "de")


def test_a_model_folder_runs_no_code(marian, cache, tmp_path):
    folder, witness = shutil.copytree(marian[0], tmp_path / "theirs"), tmp_path / "witness"
    (folder / "own.py").write_text(f"open({str(witness)!r}, 'w')")
    config = json.loads((folder / "config.json").read_text())
    config["auto_map"] = {"AutoConfig": "own.Config", "AutoModelForSeq2SeqLM": "own.Model"}
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "model.safetensors").unlink()
    torch.save(marian[1].state_dict(), folder / "pytorch_model.bin")
    assert find_model(str(folder), "en", "de").card.name == "theirs"

    class Payload:
        def __reduce__(self):
            return os.mkdir, (str(witness),)

    torch.save({"weights": Payload()}, folder / "pytorch_model.bin")
    with pytest.raises(ModelError, match="cannot be loaded"):
        find_model(str(folder), "en", "de")
    assert not witness.exists()


@pytest.mark.skipif(ctranslate2.get_cuda_device_count() > 0, reason="there is a GPU")
def test_cuda_without_a_gpu_is_an_error_and_auto_is_not(marian, cache):
    folder = find_model(str(marian[0]), "en", "de").folder
    assert Decoder(folder, "auto").device == "cpu"
    with pytest.raises(ModelError, match="no CUDA device"):
        Decoder(folder, "cuda")
