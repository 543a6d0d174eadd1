"""The labels of each subject, plain and SKOS-XL, and the links between translations."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ontoloc.concepts import Label, Role
from ontoloc.languages import covers
from ontoloc.ontology.facts import Facts, Text
from ontoloc.ontology.names import LITERAL_FORM, is_blank
from ontoloc.ontology.properties import PREF_LABEL, Kind, Properties, names_translation

ANONYMOUS = "_:"  # the node of a SKOS-XL label that has no IRI; a parser's identifier would differ each run


class Labels:
    """Labels by subject, in the order of their properties' ranks."""

    def __init__(self, files: Sequence[Facts], properties: Properties, source: str) -> None:
        self.of: dict[str, list[Label]] = defaultdict(list)
        self.untagged: Counter[str] = Counter()  # by subject
        self._source = source
        self._forms: dict[str, list[Text]] = defaultdict(list)
        for facts in files:
            for form in facts.texts.get(LITERAL_FORM, ()):
                self._forms[form[0]].append(form)
        self._linked: set[str] = set()

        used = {iri for facts in files for iri in (*facts.texts, *facts.links)}
        self.kinds = {iri: kind for iri in used if (kind := properties.kind(iri))}
        self.described: list[set[str]] = [set() for _ in files]  # the subjects that each file gives any text
        self.named: list[set[str]] = [set() for _ in files]  # and those it gives a source label
        for iri, kind in self.kinds.items():
            for file, facts in enumerate(files):
                self._add(iri, kind, self._texts(facts, iri, kind), file)
        self._put_in_order()
        self.translation_links = self._translation_links(files, properties)

    def orphans(self) -> Counter[str]:
        """SKOS-XL labels that belong to no concept, by language."""
        unlinked = self._forms.keys() - self._linked
        return Counter(form[2] or self._source for node in unlinked for form in self._forms[node])

    def in_source(self, label: Label) -> bool:
        return label.role is not Role.NOTE and covers(self._source, label.language)

    def _texts(self, facts: Facts, iri: str, kind: Kind) -> Iterator[tuple[str, Text, str | None]]:
        if not kind.xl:
            return ((text[0], text, None) for text in facts.texts.get(iri, ()))
        self._linked.update(node for _, node in facts.pairs(iri))
        return (
            (subject, form, ANONYMOUS if is_blank(node) else node)
            for subject, node in facts.pairs(iri)
            for form in self._forms.get(node, ())
        )

    def _add(self, iri: str, kind: Kind, texts: Iterable[tuple[str, Text, str | None]], file: int) -> None:
        by_language = defaultdict(list)
        for subject, (_, text, language, graph), node in texts:
            # An empty preferred label still takes its language's one place.
            if text.strip() or kind.standard == PREF_LABEL:
                by_language[language].append(subject)
                self.of[subject].append(
                    Label(iri, text, language or self._source, kind.role, False, node, graph)
                )
        for language, subjects in by_language.items():
            self.described[file].update(subjects)
            if kind.role is not Role.NOTE and covers(self._source, language or self._source):
                self.named[file].update(subjects)
                self.untagged.update(() if language else subjects)

    def _put_in_order(self) -> None:
        """Make the order independent of the file's, and leave each language one name."""
        ranks = {iri: kind.rank for iri, kind in self.kinds.items()}
        weak = {
            iri
            for iri, kind in self.kinds.items()
            if kind.role is Role.PREFERRED and kind.standard != PREF_LABEL
        }

        def order(label: Label) -> tuple[int, str, str, str, str, str]:
            iri, text, language, _, _, node, graph = label
            return ranks[iri], language, text, iri, node or "", graph or ""

        for labels in self.of.values():
            if len(labels) > 1:
                labels[:] = sorted(set(labels), key=order)
                if weak:
                    _demote(labels, weak)

    def _translation_links(self, files: Sequence[Facts], properties: Properties) -> dict[str, set[str]]:
        """The properties that tie SKOS-XL labels to their translations, each with the labels it touches."""
        found = {}
        for iri in sorted({iri for facts in files for iri in facts.links if properties.relates_labels(iri)}):
            pairs = [pair for facts in files for pair in facts.pairs(iri)]
            if names_translation(iri) or self._cross_languages(pairs):
                found[iri] = {node for pair in pairs for node in pair}
        return found

    def _cross_languages(self, pairs: list[tuple[str, str]]) -> bool:
        forms = self._forms
        crossing = [forms[a][0][2] != forms[b][0][2] for a, b in pairs if a in forms and b in forms]
        return bool(crossing) and all(crossing)


def _demote(labels: list[Label], weak: set[str]) -> None:
    """An ``rdfs:label`` that differs from the concept's name in its language is a synonym."""
    names: dict[str, str] = {}
    for place, label in enumerate(labels):
        if label.role is Role.PREFERRED:
            name = names.setdefault(label.language, label.text)
            if name.strip() != label.text.strip() and label.property in weak:
                labels[place] = label._replace(role=Role.SYNONYM)
