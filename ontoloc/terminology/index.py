"""A lexicon file as an SQLite database, built once and kept in the cache."""

import hashlib
import json
import re
import sqlite3
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import Any

from ontoloc.errors import OutputError
from ontoloc.files import cache_folder, reading, replacing, writing
from ontoloc.progress import Observer
from ontoloc.terminology.dictionaries import dictd
from ontoloc.terminology.dictionaries.articles import Article, Form
from ontoloc.terminology.reading import read_articles

_VERSION = 3  # raise it whenever a reader or the schema changes what an index holds
_SCHEMA = """
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    CREATE TABLE origin (identity TEXT);
    CREATE TABLE articles (id INTEGER PRIMARY KEY, body TEXT);
    CREATE TABLE sources (key TEXT, article INT, rank INT, PRIMARY KEY (key, article)) WITHOUT ROWID;
    CREATE TABLE targets (key TEXT, article INT, rank INT, PRIMARY KEY (key, article)) WITHOUT ROWID;
    CREATE TABLE words (key TEXT PRIMARY KEY, count INT) WITHOUT ROWID;
"""
_WORD = re.compile(r"[^\W\d_]+")
_HYPHENATED = re.compile(r"\b\w++(?:-\w++)++")
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def lookup_key(text: str) -> str:
    """Case, hyphens and the shape of an apostrophe make no other term."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().replace("-", " ").replace("’", "'").split())


class Index:
    def __init__(self, path: Path, source: str, target: str, observer: Observer) -> None:
        self._path, self._languages, self._observer = path, (source, target), observer
        name = hashlib.sha256(json.dumps([str(path.resolve()), source, target]).encode()).hexdigest()[:24]
        self._file = cache_folder() / "lexicons" / f"{name}.sqlite"
        self._lock = Lock()
        self._database = self._connect() or self._rebuild()

    def articles(self, side: str, key: str) -> list[tuple[int, Any]]:
        """The articles whose ``sources`` or ``targets`` have the key, each with the rank of that form."""
        query = f"SELECT rank, body FROM {side} JOIN articles ON id = article WHERE key = ? ORDER BY article"
        found: list[tuple[int, Any]] = self._ask(query, key, lambda rank, body: (rank, json.loads(body)))
        return found

    def count(self, key: str) -> int:
        return sum(self._ask("SELECT count FROM words WHERE key = ?", key, int))

    def _ask(self, query: str, key: str, convert: Callable[..., Any]) -> list[Any]:
        with self._lock:
            try:
                return [convert(*row) for row in self._database.execute(query, (key,))]
            except UnicodeEncodeError:  # half a surrogate pair is in no dictionary
                return []
            except (sqlite3.DatabaseError, ValueError, TypeError):  # damage can lie on any page
                self._database.close()
                self._database = self._rebuild()
                return [convert(*row) for row in self._database.execute(query, (key,))]

    def _identity(self) -> str:
        facts = [_VERSION]
        for path in dictd.files(self._path) or [self._path]:
            with reading(path):
                status = path.stat()
            facts += [status.st_size, status.st_mtime_ns, status.st_ctime_ns]
        return json.dumps(facts)

    def _connect(self) -> sqlite3.Connection | None:
        """The cached index, if it is whole and made from the file as it is now."""
        identity = self._identity()
        try:
            with closing(self._open()) as database:
                origin = database.execute("SELECT identity FROM origin").fetchall()
            return self._open() if origin == [(identity,)] else None
        except sqlite3.DatabaseError:
            return None

    def _open(self) -> sqlite3.Connection:
        # An index is replaced whole and never changed, so SQLite need not lock it for every query.
        address = f"{self._file.resolve().as_uri()}?mode=ro&immutable=1"
        database = sqlite3.connect(address, uri=True, check_same_thread=False)
        database.execute("PRAGMA cache_size = -32768")
        return database

    def _rebuild(self) -> sqlite3.Connection:
        identity = self._identity()
        with writing(self._file):
            self._file.parent.mkdir(parents=True, exist_ok=True)
        with (
            self._observer.task(f"Indexing {self._path.name} (once)") as advance,
            replacing(self._file) as scratch,
        ):
            try:
                with closing(sqlite3.connect(scratch)) as database, database:
                    database.executescript(_SCHEMA)
                    _fill(database, read_articles(self._path, *self._languages), advance)
                    database.execute("INSERT INTO origin VALUES (?)", (identity,))
            except sqlite3.OperationalError as error:
                raise OutputError(self._file, f"cannot be written: {error}") from error
        return self._open()


def _fill(database: sqlite3.Connection, articles: Iterable[Article], advance: Callable[[int], None]) -> None:
    words: Counter[str] = Counter()
    numbered = enumerate(articles)
    database.execute("PRAGMA cache_size = -131072")
    while batch := list(islice(numbered, 500)):
        text = unicodedata.normalize("NFC", " ".join(article.running_text for _, article in batch)).casefold()
        words.update(_WORD.findall(text))
        words.update(word.replace("-", " ") for word in _HYPHENATED.findall(text))
        paired = [(number, article) for number, article in batch if article.sources and article.targets]
        database.executemany("INSERT INTO articles VALUES (?, ?)", [(n, _body(a)) for n, a in paired])
        for side in ("sources", "targets"):
            keys = [key for number, article in paired for key in _keys(number, getattr(article, side))]
            database.executemany(f"INSERT OR IGNORE INTO {side} VALUES (?, ?, ?)", keys)
        advance(len(batch))
    database.executemany("INSERT INTO words VALUES (?, ?)", sorted(words.items()))


def _body(article: Article) -> str:
    sources = [(form.text, +form.marked) for form in article.sources]
    targets = [(f.text, f.word_class, +f.plural, +f.marked) for f in article.targets]
    return _encode((sources, targets, article.gloss, article.part, article.parts))


def _keys(number: int, forms: Sequence[Form]) -> Iterator[tuple[str, int, int]]:
    """The forms first, so that one that is also another's variant keeps its own rank."""
    for rank, form in enumerate(forms):
        yield lookup_key(form.text), number, rank
    for rank, form in enumerate(forms):
        for variant in form.variants:
            yield lookup_key(variant), number, rank
