"""Language tags (BCP 47)."""

import langcodes

from ontoloc.errors import UsageError


def parse_language(tag: str) -> str:
    """The standard spelling of a tag that a user gave: ``DE_ch`` becomes ``de-CH``."""
    if not langcodes.tag_is_valid(tag) or langcodes.Language.get(tag).language is None:
        raise UsageError(f"unknown language '{tag}': give a language tag such as de, fr or pt-BR")
    return langcodes.standardize_tag(tag)


def primary(tag: str) -> str:
    """The language without its script or region."""
    return tag.replace("_", "-").partition("-")[0].lower()


def covers(wanted: str, tag: str) -> bool:
    """Whether a label tagged ``tag`` counts as ``wanted``: ``en`` covers ``en-GB``, but not the reverse."""
    wanted, tag = wanted.lower().replace("_", "-"), tag.lower().replace("_", "-")
    return tag == wanted or tag.startswith(wanted + "-")
