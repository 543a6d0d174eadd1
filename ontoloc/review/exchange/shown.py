"""What a reviewer was sent. Each exported row carries it, so that the file alone tells what they changed."""

import binascii
import json
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple, Self
from zlib import crc32

from ontoloc.ledger import Action, Decision, Key, Row, State
from ontoloc.ledger.identifiers import compact, expand

_PREFIX = "o1."  # the version of the record
_encode = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode
# XML cannot hold these, and spreadsheets drop them.
UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Shown(NamedTuple):
    key: Key
    text: str
    state: State
    unread: bool
    comment: str

    @classmethod
    def parse(cls, record: str) -> Self:
        """Raises ValueError unless the record is exactly as it was written."""
        try:
            packed = binascii.a2b_base64(record.strip().removeprefix(_PREFIX))
            if crc32(packed[4:]).to_bytes(4) != packed[:4]:
                raise ValueError
            *texts, state, unread = json.loads(packed[4:])
            subject, property_, source, language, text, comment = map(str, texts)
            key = Key(subject, expand(property_), source, language)
            return cls(key, text, State(state), bool(unread), comment)
        except (ValueError, TypeError) as error:
            raise ValueError("its ontoloc record is missing or damaged: copy it from a new export") from error

    def decisions(
        self, text: str, verdict: Action | None, comment: str, reviewer: str = ""
    ) -> Iterator[Decision]:
        """What it means that the row came back like this. The wording counts before the verdict."""
        action = verdict
        if is_same(self.text, text):
            text = self.text
            action = None if verdict is Action.APPROVE and not text else verdict
        elif text := text.strip():
            action = Action.APPROVE
        elif verdict is not Action.NO_EQUIVALENT:
            action = Action.REJECT
        remark = None if is_same(self.comment, comment) else comment.strip()
        if action or remark is not None:
            wording = text if action in (Action.APPROVE, Action.REOPEN) else ""
            action = action or Action.COMMENT
            yield Decision(
                self.key,
                action,
                wording,
                self.text,
                remark,
                reviewer=reviewer,
                seen_state=self.state,
                seen_comment=self.comment,
            )


def record_of(row: Row) -> str:
    """In base 64 and with a checksum, out of the reach of a search and replace or a spreadsheet's guesses."""
    subject, property_, source, language = row.key
    fields = subject, compact(property_), source, language, row.text, row.comment, row.state, +row.unread
    packed = _encode(fields).encode()
    return _PREFIX + binascii.b2a_base64(crc32(packed).to_bytes(4) + packed, newline=False).decode()


def is_same(sent: str, returned: str) -> bool:
    """Whether two texts differ only in what programs change by themselves."""
    return sent == returned or _steady(sent) == _steady(returned)


def _steady(text: str) -> str:
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", UNWRITABLE.sub("", text))).strip()
