"""Translation models: finding, converting and running them.

These names are light. ``ontoloc.nmt.network`` and ``ontoloc.nmt.convert`` import torch and transformers, and
``ontoloc.nmt.decoder`` imports CTranslate2.
"""

from ontoloc.nmt.folder import Card, Model
from ontoloc.nmt.store import find_model, installed_models, remove_model, weights_folder

__all__ = ["Card", "Model", "find_model", "installed_models", "remove_model", "weights_folder"]
