"""How the library tells its caller what it is doing. It never prints."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Observer:
    """Hears about a job. This one is silent and declines large downloads; subclass it to do otherwise."""

    def note(self, message: str) -> None:
        """Something worth knowing, such as the model that was chosen."""

    def warn(self, message: str) -> None:
        """Something that may not be what the user wants."""

    def confirm(self, question: str) -> bool:
        """Ask before something costly."""
        return False

    @contextmanager
    def task(self, description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
        """A step that takes time. Yields a function to call with the number of items just done."""
        yield lambda done: None


SILENT = Observer()
