"""Coverage and review progress."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from ontoloc.concepts import Role
from ontoloc.ledger import Key, Row, State
from ontoloc.workflow.adoption import by_subject, peoples_labels
from ontoloc.workflow.results import Status
from ontoloc.workflow.sources import Sources


def measure(rows: Mapping[Key, Row], sources: Sources, corrections: int, ledger: Path | None) -> Status:
    live = [row for row in rows.values() if not row.retired]
    states = Counter(row.state for row in live)
    roles = {Role.PREFERRED} & {label.role for label in sources.wanted.values()} or set(Role)
    named = {key.subject for key, label in sources.wanted.items() if label.role in roles}
    covered = {row.key.subject for row in live if row.text and sources.role(row) in roles}
    adopted = by_subject(row for row in rows.values() if row.adopted)
    own = nameless = 0
    for iri in named:
        if labels := sources.translations(sources.vocabulary.concepts[iri]):
            covered.update(iri for label in labels if label.role in roles and label.text.strip())
            if any(label.role is not Role.NOTE for label in peoples_labels(labels, adopted.get(iri, ()))):
                own += 1
                nameless += iri not in covered
    return Status(
        language=sources.target,
        concepts=len(named),
        covered=len(covered & named),
        own=own,
        nameless=nameless,
        proposed=states[State.PROPOSED],
        approved=states[State.APPROVED],
        unread=sum(row.unread for row in live),
        reopened=states[State.REOPENED],
        rejected=states[State.REJECTED],
        no_equivalent=states[State.NO_EQUIVALENT],
        untranslated=states[State.UNTRANSLATED],
        flagged=sum(bool(row.flags) and not row.decided for row in live),
        corrections=corrections,
        ledger=ledger,
    )
