"""Gzipped and zipped files."""

import gzip
import io
import lzma
import stat
import zipfile
import zlib
from collections.abc import Collection
from pathlib import Path, PurePath
from typing import NamedTuple

from ontoloc import limits
from ontoloc.errors import InputError

SUFFIXES = (".gz", ".zip")
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)


class Unpacked(NamedTuple):
    name: str
    data: bytes
    beside: tuple[tuple[str, bytes], ...] = ()  # the other files of an archive, such as its licence


def unpack(path: Path, suffixes: Collection[str]) -> Unpacked:
    """The content of a file, packed or not. An archive must hold one file with such a suffix."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError(path, "is not a file")
        if status.st_size > limits.FILE_BYTES:
            raise InputError(path, f"is larger than the limit of {limits.FILE_BYTES // 1024**3} GiB")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(path, f"cannot be read: {error.strerror or error}") from error
    try:
        if data.startswith(b"\x1f\x8b"):
            return Unpacked(path.stem if path.suffix.lower() == ".gz" else path.name, _gunzip(path, data))
        if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            return _unzip(path, data, suffixes)
    except _DAMAGE as error:
        raise InputError(path, f"cannot be unpacked: {error}") from error
    return Unpacked(path.name, data)


def pack(content: Unpacked, path: Path) -> bytes:
    """Pack as the name of the file asks. No time is recorded, so equal contents give equal bytes."""
    if path.suffix.lower() == ".gz":
        return gzip.compress(content.data, compresslevel=6, mtime=0)
    if path.suffix.lower() == ".zip":
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, data in ((content.name, content.data), *content.beside):
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
        return packed.getvalue()
    return content.data


def _gunzip(path: Path, data: bytes) -> bytes:
    packed, content = io.BytesIO(data), io.BytesIO()
    stream = gzip.GzipFile(fileobj=packed)
    while chunk := stream.read(1024**2):
        content.write(chunk)
        _check_size(path, content.tell(), packed.tell())
    return content.getvalue()


def _unzip(path: Path, data: bytes, suffixes: Collection[str]) -> Unpacked:
    archive = zipfile.ZipFile(io.BytesIO(data))
    members = [member for member in archive.infolist() if not member.filename.endswith("/")]
    _check_size(path, sum(member.file_size for member in members), len(data))
    names = [member.filename for member in members]
    found = [
        name
        for name in names
        if PurePath(name).suffix.lower() in suffixes
        and not PurePath(name).name.startswith((".", "catalog-v"))
    ]
    if len(found) != 1:
        listed = f" ({', '.join(found[:5])})" if found else ""
        raise InputError(path, f"holds {len(found)} vocabulary files{listed}: unpack it and name one")
    # Asking for the declared size keeps a member that understates it from being inflated whole.
    files = {member.filename: archive.open(member).read(member.file_size + 1) for member in members}
    return Unpacked(found[0], files.pop(found[0]), tuple(files.items()))


def _check_size(path: Path, unpacked: int, packed: int) -> None:
    allowed = min(limits.UNPACKED_BYTES, max(limits.SMALL_BYTES, packed * limits.UNPACKED_RATIO))
    if unpacked > allowed:
        limit = f"{limits.UNPACKED_RATIO} times its size or {limits.UNPACKED_BYTES // 1024**3} GiB"
        raise InputError(path, f"unpacks to more than {limit}; if you trust it, unpack it yourself")
