"""Finding the local copy of an imported ontology."""

from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

from ontoloc.ontology.names import relative, split
from ontoloc.ontology.source import load
from ontoloc.ontology.syntaxes import SUFFIXES
from ontoloc.ontology.syntaxes.xml import elements

_CATALOG = "catalog-v001.xml"


def find_import(iri: str, importer: Path, main: Path) -> Path | None:
    """The file that a catalog names, or else one beside the importer that is named like the IRI."""
    for folder in dict.fromkeys((importer.parent, main.parent)):
        if (folder / _CATALOG).is_file():
            for name, attributes in elements(load(folder / _CATALOG, {})):
                if name == "uri" and attributes.get("name") == iri:
                    return _local(attributes.get("uri", ""), folder)
    name = unquote(split(iri.rstrip("/#"))[1])
    references = [relative(iri), *(name + suffix for suffix in ("", *SUFFIXES))]
    return next(filter(None, (_local(reference, importer.parent) for reference in references)), None)


def _local(reference: str, folder: Path) -> Path | None:
    try:
        parts = urlsplit(reference)
        # On Windows, a path that starts with two slashes is on another machine.
        remote = parts.netloc or unquote(parts.path).replace("\\", "/").startswith("//")
        path = folder / url2pathname(parts.path)
        return path if parts.scheme in ("", "file") and not remote and path.is_file() else None
    except (OSError, ValueError):
        return None
