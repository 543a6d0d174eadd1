"""Model families, by the ``model_type`` of their configuration. Each has a file."""

from ontoloc.nmt.families import m2m100, marian, t5
from ontoloc.nmt.families.family import Family

FAMILIES: dict[str, Family] = {"marian": marian.FAMILY, "t5": t5.FAMILY, "m2m_100": m2m100.FAMILY}
