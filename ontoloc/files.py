"""Writing files so that an interruption leaves the old ones or the new ones."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from ontoloc.errors import InputError, OutputError


def cache_folder() -> Path:
    """Where converted models and lexicon indexes are kept."""
    return Path(os.environ.get("ONTOLOC_CACHE") or platformdirs.user_cache_dir("ontoloc"))


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Report the system's refusals, such as a missing file, as a problem with ``path``."""
    try:
        yield
    except OSError as error:
        raise InputError(path, f"cannot be read: {error.strerror or error}") from error


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Report the system's refusals, such as a full disk, as a problem with ``path``."""
    try:
        yield
    except OSError as error:
        raise OutputError(path, f"cannot be written: {error.strerror or error}") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch file that takes the place of ``path`` when the block ends without an error."""
    target = path.resolve()  # write through a link instead of replacing it
    scratch = _scratch(target)
    try:
        with writing(path):
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            if target.exists():
                shutil.copymode(target, scratch)
            scratch.replace(target)
    finally:
        with suppress(OSError):
            scratch.unlink()


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """Yield an empty folder that takes the place of ``path`` when the block ends without an error."""
    scratch, old = _scratch(path), _scratch(path)
    try:
        with writing(path):
            scratch.mkdir(parents=True)
            yield scratch
            if path.exists():
                path.rename(old)
            scratch.rename(path)
    finally:
        if old.exists() and not path.exists():
            old.rename(path)
        shutil.rmtree(scratch, ignore_errors=True)
        shutil.rmtree(old, ignore_errors=True)


def _scratch(path: Path) -> Path:
    return path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
