"""Translate the labels of OWL ontologies and SKOS thesauri on your own machine."""

from importlib import import_module
from typing import TYPE_CHECKING

from ontoloc.errors import InputError, ModelError, OntolocError, OutputError, UsageError
from ontoloc.progress import Observer

if TYPE_CHECKING:
    from ontoloc.api import Translator, apply, export, open_review, status, train
    from ontoloc.ledger import Row
    from ontoloc.workflow import Result, Status

__all__ = [
    "InputError",
    "ModelError",
    "Observer",
    "OntolocError",
    "OutputError",
    "Result",
    "Row",
    "Status",
    "Translator",
    "UsageError",
    "apply",
    "export",
    "open_review",
    "status",
    "train",
]


def __getattr__(name: str) -> object:
    """The API is imported on first use, so that the command line starts at once."""
    if name in __all__:
        return getattr(import_module("ontoloc.api"), name)
    raise AttributeError(f"module 'ontoloc' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__
