"""The OBO flat file format. It has no language tags, so its labels go into an OWL file of their own."""

from collections.abc import Sequence

from ontoloc.ontology.statements import Statement
from ontoloc.ontology.syntaxes.base import Insertion, Setting, fault
from ontoloc.ontology.syntaxes.owl import HornedSyntax


class _Obo(HornedSyntax):
    name = "OBO"
    serialization = "obo"
    writable = False

    def insertion(
        self, text: bytes, statements: Sequence[Statement], setting: Setting, newline: bytes
    ) -> Insertion:
        raise fault("OBO has no language tags, so write the labels only")


OBO_FORMAT = _Obo()
