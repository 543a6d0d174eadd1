"""From a label in its vocabulary to one translation, with alternatives, a confidence and flags."""

from ontoloc.translation.engine import Engine
from ontoloc.translation.settings import EngineSettings

__all__ = ["Engine", "EngineSettings"]
