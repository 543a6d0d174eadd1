"""Gzipped and zipped files."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Collection
from pathlib import Path, PurePath, PurePosixPath
from typing import IO

from ontoloc import limits
from ontoloc.errors import InputError

SUFFIXES = (".gz", ".zip")
_ALWAYS_ALLOWED = 16 * 1024**2  # small files may pack at any ratio


def unpack(path: Path, suffixes: Collection[str]) -> tuple[bytes, str]:
    """The content of a file, packed or not, and its name. An archive holds one file with such a suffix."""
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise InputError(path, f"is larger than the limit of {limits.FILE_BYTES // 1024**3} GiB")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(path, f"cannot be read: {error.strerror or error}") from error
    try:
        if data.startswith(b"\x1f\x8b"):
            name = path.stem if path.suffix.lower() == ".gz" else path.name
            return _read_within_limits(path, gzip.GzipFile(fileobj=io.BytesIO(data)), len(data)), name
        if data.startswith(b"PK") and data[2:4] in (b"\x03\x04", b"\x05\x06"):
            archive = zipfile.ZipFile(io.BytesIO(data))
            member = _only_member(path, archive, suffixes)
            return _read_within_limits(path, archive.open(member), len(data)), PurePosixPath(member).name
    except (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(path, f"cannot be unpacked: {error}") from error
    return data, path.name


def pack(data: bytes, scratch: Path, member: str) -> bytes:
    """Pack as the name of the file asks. No time is recorded, so equal contents give equal bytes."""
    suffixes = [suffix.lower() for suffix in scratch.suffixes[-3:]]  # a scratch name adds two
    if ".gz" in suffixes:
        return gzip.compress(data, compresslevel=6, mtime=0)
    if ".zip" in suffixes:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            archive.writestr(zipfile.ZipInfo(member), data, zipfile.ZIP_DEFLATED)
        return packed.getvalue()
    return data


def _only_member(path: Path, archive: zipfile.ZipFile, suffixes: Collection[str]) -> str:
    files = [name for name in archive.namelist() if not PurePath(name).name.startswith(".")]
    found = [name for name in files if PurePath(name).suffix.lower() in suffixes]
    if len(found) != 1:
        listed = f" ({', '.join(found[:5])})" if found else ""
        raise InputError(path, f"holds {len(found)} vocabulary files{listed}: unpack it and name one")
    return found[0]


def _read_within_limits(path: Path, stream: IO[bytes] | gzip.GzipFile, packed_size: int) -> bytes:
    allowed = min(limits.UNPACKED_BYTES, max(_ALWAYS_ALLOWED, packed_size * limits.UNPACKED_RATIO))
    content = io.BytesIO()
    while chunk := stream.read(1024**2):
        content.write(chunk)
        if content.tell() > allowed:
            raise InputError(
                path,
                f"unpacks to more than {allowed // 1024**2:,} MiB, the limit for its size; "
                "if you trust it, unpack it yourself",
            )
    return content.getvalue()
