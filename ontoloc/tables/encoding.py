"""Opening a text file that was saved in Unicode, or in the code page of its language."""

import codecs
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path

from ontoloc.errors import InputError
from ontoloc.files import reading
from ontoloc.languages import primary

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A few labels are too little text to tell all code pages apart, so only the language's own may compete.
_CODE_PAGES = {
    language: page
    for page, languages in {
        "cp1252": "af ca da de es eu fi fo fr ga gl id is it la ms nb nl nn no pt sv sw",
        "cp1250": "bs cs hr hu pl ro sk sl sq",
        "cp1251": "be bg mk ru uk",
        "cp1253": "el",
        "cp1254": "tr",
        "cp1255": "he",
        "cp1256": "ar fa ur",
        "cp1257": "et lt lv",
        "cp932": "ja",
        "cp949": "ko",
    }.items()
    for language in languages.split()
}
# Spreadsheets save these too, but in a short file they are too easily taken for each other to be read.
_REFUSED = ("mac-roman", "cp850")
_UTF8_LETTER = re.compile(rb"\xc3[\x80-\xbf]")  # in a Western code page, the sign of two files joined
_UNKNOWN = "is not text in a known encoding: save it as UTF-8"
_SAMPLE_BYTES = 200_000


@contextmanager
def open_text(path: Path, languages: Sequence[str] = ()) -> Iterator[TextIOWrapper]:
    """The file's text, with its line ends as they are. Without ``languages`` it must be Unicode."""
    import chardet

    pages = [_CODE_PAGES[language] for language in map(primary, languages) if language in _CODE_PAGES]
    candidates = [*_UNICODE, *pages, *(_REFUSED if "cp1252" in pages else ())]
    with reading(path), path.open("rb") as binary:
        sample = binary.read(_SAMPLE_BYTES) + binary.readline(_SAMPLE_BYTES)  # no character cut in two
        binary.seek(0)
        found = chardet.detect(
            sample, max_bytes=2 * _SAMPLE_BYTES, include_encodings=candidates, no_match_encoding="utf-8"
        )
        # What is ASCII so far may go on as UTF-8, and any other continuation is an error.
        encoding = codecs.lookup(found["encoding"] or "utf-8").name.replace("ascii", "utf-8")
        if encoding in _REFUSED or (encoding == "cp1252" and _UTF8_LETTER.search(sample)):
            raise InputError(path, _UNKNOWN)
        try:
            yield TextIOWrapper(binary, encoding, newline="")
        except UnicodeError as error:
            raise InputError(path, _UNKNOWN) from error
