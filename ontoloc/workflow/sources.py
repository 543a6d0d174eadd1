"""The texts of a vocabulary that rows can translate."""

from collections.abc import Mapping
from dataclasses import dataclass

from ontoloc.concepts import Concept, Label, Role, Vocabulary
from ontoloc.languages import covers
from ontoloc.ledger import Key, Row


@dataclass(frozen=True)
class Sources:
    vocabulary: Vocabulary
    source: str
    target: str
    wanted: Mapping[Key, Label]  # what this run was asked to translate
    is_table: bool = False  # a Babelon table, whose empty rows are all there is to translate

    def label(self, key: Key) -> Label | None:
        """The key's source, also where this run leaves it out, as it does a deprecated concept's."""
        if (label := self.wanted.get(key)) or self.is_table:
            return label
        concept = self.vocabulary.concepts.get(key.subject)
        for label in concept.labels if concept else ():
            if (label.property, label.text.strip()) == key[1:3] and covers(self.source, label.language):
                return label
        return None

    def role(self, row: Row) -> Role | None:
        if row.target_only:
            return Role.SYNONYM
        label = self.label(row.key)
        return label.role if label else None

    def translations(self, concept: Concept) -> list[Label]:
        """The concept's texts in the target language, whoever wrote them."""
        return [label for label in concept.labels if covers(self.target, label.language)]
