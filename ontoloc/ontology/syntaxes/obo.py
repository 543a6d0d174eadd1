"""The OBO flat file format. It has no language tags, so its labels go into an OWL file of their own."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from ontoloc.ontology.statements import Statement
from ontoloc.ontology.syntaxes.base import Insertion, Parsed, Setting, fault
from ontoloc.ontology.syntaxes.owl import HornedSyntax

_OWL_AXIOMS = re.compile(rb"\nowl-axioms:.*")


class _Obo(HornedSyntax):
    name = "OBO"
    serialization = "obo"
    writable = False

    def nesting(self, text: bytes) -> int:
        """Of the OWL axioms that a header may hold. Elsewhere, brackets are text."""
        return max(map(super().nesting, _OWL_AXIOMS.findall(text)), default=0)

    def parse(self, text: bytes, contexts: Mapping[str, Path]) -> Parsed:
        """The parser wants every line ended, the last one too."""
        return super().parse(b"\n".join([*text.splitlines(), b""]), contexts)

    def insertion(
        self, text: bytes, statements: Sequence[Statement], setting: Setting, newline: bytes
    ) -> Insertion:
        raise fault("OBO has no language tags, so write the labels only")


OBO_FORMAT = _Obo()
