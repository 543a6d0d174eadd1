"""Every problem that a user can mend. The message is complete: it names the file and the cause."""

from pathlib import Path


class OntolocError(Exception):
    """The base of all errors that ontoloc raises on purpose."""


class UsageError(OntolocError):
    """The call is wrong, whatever the files hold: an unknown language, or options that contradict."""


class FileError(OntolocError):
    """A problem with one file or folder."""

    def __init__(self, path: Path | str, cause: str, line: int | None = None) -> None:
        super().__init__(path, cause, line)
        self.path = path
        self.cause = cause
        self.line = line

    def __str__(self) -> str:
        place = f"{self.path}, line {self.line}" if self.line else self.path
        return f"{place}: {self.cause}"


class InputError(FileError):
    """A file cannot be read, or what it holds cannot be used."""


class OutputError(FileError):
    """A file cannot be written, or writing it would lose someone's work."""


class ModelError(OntolocError):
    """A model cannot be fetched, loaded or run."""
