"""Opening a text file that was saved in Unicode, or in the code page of its language."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path

from ontoloc.errors import InputError
from ontoloc.files import reading
from ontoloc.languages import primary

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A few labels are too little text to tell all code pages apart, so only the language's own may compete.
_CODE_PAGES = {
    language: pages.split()
    for pages, languages in {
        "cp1252 mac-roman cp850": "af ca da de es eu fi fo fr ga gl id is it la ms nb nl nn no pt sv sw",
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
_SAMPLE_BYTES = 200_000


@contextmanager
def open_text(path: Path, languages: Sequence[str] = ()) -> Iterator[TextIOWrapper]:
    """The file's text, with its line ends as they are. Without ``languages`` it must be Unicode."""
    import chardet

    pages = [page for language in languages for page in _CODE_PAGES.get(primary(language), ())]
    with reading(path), path.open("rb") as binary:
        sample = binary.read(_SAMPLE_BYTES)
        binary.seek(0)
        found = chardet.detect(sample, include_encodings=[*_UNICODE, *pages], no_match_encoding="utf-8")
        try:
            yield TextIOWrapper(binary, found["encoding"] or "utf-8", newline="")
        except UnicodeError as error:
            raise InputError(path, "is not text in a known encoding: save it as UTF-8") from error
