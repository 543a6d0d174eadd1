"""TBX, for termbases: an entry per concept, in the form of 2008 that most tools import."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from ontoloc.concepts import Role
from ontoloc.files import reading
from ontoloc.review.exchange.items import Item
from ontoloc.review.exchange.markup import DECLARATION, escaped

_HEADER = (
    "<martifHeader><fileDesc><sourceDesc><p>Exported by ontoloc</p></sourceDesc></fileDesc></martifHeader>"
)


def write(items: Sequence[Item], path: Path) -> None:
    by_concept = defaultdict(list)
    for item in sorted(items, key=lambda item: (item.role is not Role.PREFERRED, item.row.key)):
        if item.row.text and item.role is not Role.NOTE:
            by_concept[item.row.key.subject].append(item)
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(f'{DECLARATION}<martif type="TBX" xml:lang="en">\n{_HEADER}\n<text><body>\n')
        for subject in sorted(by_concept):
            file.writelines(_entry(subject, by_concept[subject]))
        file.write("</body></text>\n</martif>\n")


def is_exported_termbase(path: Path) -> bool:
    with reading(path), path.open("rb") as file:
        return _HEADER.encode() in file.read(1024)


def _entry(subject: str, items: Sequence[Item]) -> Iterator[str]:
    first = items[0]
    terms: dict[str, dict[str, str]] = defaultdict(dict)
    if first.concept:
        terms[first.row.source_language][first.concept] = _term(first.concept, Role.PREFERRED)
    for row, role, *_ in items:
        if not row.target_only:
            terms[row.source_language].setdefault(row.key.source, _term(row.key.source, role))
        progress = "finalized" if row.trusted else "unprocessed"
        terms[row.key.language].setdefault(row.text, _term(row.text, role, progress))
    yield f'<termEntry id="c{hashlib.sha256(ascii(subject).encode()).hexdigest()[:16]}">\n'
    yield f'  <xref type="externalCrossReference" target="{escaped(subject)}">{escaped(subject)}</xref>\n'
    if first.definition:
        yield f'  <descrip type="definition">{escaped(first.definition)}</descrip>\n'
    for language, written in terms.items():
        yield f'  <langSet xml:lang="{escaped(language)}">\n{"".join(written.values())}  </langSet>\n'
    yield "</termEntry>\n"


def _term(text: str, role: Role, progress: str = "") -> str:
    status = "preferredTerm" if role is Role.PREFERRED else "admittedTerm"
    notes = f'<termNote type="administrativeStatus">{status}-admn-sts</termNote>'
    if progress:
        notes += f'<termNote type="processStatus">{progress}</termNote>'
    return f"    <tig><term>{escaped(text)}</term>{notes}</tig>\n"
