"""Whether a row is a concept's name, a synonym or a note."""

from ontoloc.concepts import Role, Vocabulary
from ontoloc.languages import covers
from ontoloc.ledger.rows import Row


def role_of(row: Row, vocabulary: Vocabulary) -> Role:
    """That of its source. One property can have both: a second ``rdfs:label`` is a synonym."""
    if row.target_only:
        return Role.SYNONYM
    key, concept = row.key, vocabulary.concepts.get(row.key.subject)
    alike = [label for label in concept.labels if label.property == key.property] if concept else []
    for label in alike:
        if label.text.strip() == key.source and covers(row.source_language, label.language):
            return label.role
    if alike:
        return alike[0].role
    return Role.SYNONYM if key.property.endswith(("altLabel", "Synonym")) else Role.PREFERRED
