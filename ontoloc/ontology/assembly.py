"""Concepts, put together from the facts of one file or several."""

from collections.abc import Collection, Mapping, Sequence

from ontoloc.concepts import Concept, Label, Role, Vocabulary
from ontoloc.errors import UsageError
from ontoloc.ontology.counts import Counts, Skip
from ontoloc.ontology.facts import Facts
from ontoloc.ontology.foreign import foreign_terms, mere_mentions
from ontoloc.ontology.hierarchy import Hierarchy
from ontoloc.ontology.labels import Labels
from ontoloc.ontology.local_names import derive_label
from ontoloc.ontology.names import expand, is_blank
from ontoloc.ontology.options import ReadOptions
from ontoloc.ontology.properties import LABEL, PREF_LABEL


def assemble(
    files: Sequence[Facts],
    own_files: int,
    imports_from: int,
    labels: Labels,
    prefixes: Mapping[str, str],
    options: ReadOptions,
    header: str = "",
) -> tuple[Vocabulary, Counts]:
    """The first ``own_files`` hold the concepts to translate. Companions follow, and then imports.

    ``header`` is the ontology's IRI, where the syntax cannot add to it.
    """
    hierarchy = Hierarchy(files)
    entities = [hierarchy.entities(facts) for facts in files]
    everything = {iri for iri in set(labels.of).union(*entities) if not is_blank(iri)}
    named = set().union(*labels.named)
    imported = named.difference(*labels.named[:imports_from])
    own = set().union(*labels.described[:own_files], *entities[:own_files]) - imported
    reasons = _reasons_to_skip(everything, named & everything, own, hierarchy, prefixes, options)
    if not options.foreign:
        mentioned = everything - labels.of.keys() - hierarchy.parents.keys()
        reasons = dict.fromkeys(mere_mentions(mentioned, everything), Skip.FOREIGN) | reasons
    if header in everything:
        reasons[header] = Skip.HEADER

    counts = Counts(sum(facts.statements for facts in files[:own_files]), orphans=labels.orphans())
    counts.blank_nodes = sum(sum(map(labels.in_source, labels.of[node])) for node in named - everything)
    for iri in (set().union(*entities) & everything) - named:
        if text := derive_label(iri):
            counts.derived += iri not in reasons
            found = labels.of[iri]
            found.insert(0, _derived(text, iri in hierarchy.concepts, found, options.source))
        else:
            reasons.setdefault(iri, Skip.OPAQUE)
    counts.skipped.update(reason.value for reason in reasons.values())
    counts.untagged = sum(n for iri, n in labels.untagged.items() if iri in everything and iri not in reasons)
    if not options.hidden and any(kind.role is Role.HIDDEN for kind in labels.kinds.values()):
        counts.hidden = sum(
            label.role is Role.HIDDEN and labels.in_source(label)
            for iri in named
            for label in labels.of[iri]
            if iri not in reasons
        )
    concepts = {
        iri: Concept(
            iri,
            tuple(labels.of.get(iri, ())),
            hierarchy.parents.get(iri, ()),
            hierarchy.matches.get(iri, ()),
            hierarchy.replaced_by.get(iri, ()),
            reasons.get(iri),
        )
        for iri in sorted(everything)
    }
    return Vocabulary(concepts, prefixes), counts


def _derived(text: str, is_concept: bool, others: Sequence[Label], language: str) -> Label:
    graph = others[0].graph if others else None
    return Label(PREF_LABEL if is_concept else LABEL, text, language, Role.PREFERRED, True, None, graph)


def _reasons_to_skip(
    everything: set[str],
    named: Collection[str],
    own: set[str],
    hierarchy: Hierarchy,
    prefixes: Mapping[str, str],
    options: ReadOptions,
) -> dict[str, Skip]:
    reasons: dict[str, Skip] = {}
    if not options.deprecated:
        reasons |= dict.fromkeys(hierarchy.deprecated & everything, Skip.DEPRECATED)
    if options.root:
        branch = everything & hierarchy.branch(expand(options.root, prefixes))
        if not branch:
            raise UsageError(f"the root {options.root} is not in the vocabulary")
        reasons |= dict.fromkeys(everything - branch, Skip.OUTSIDE_ROOT)
    if not options.foreign:
        reasons |= dict.fromkeys(foreign_terms(everything & own, own.intersection(named)), Skip.FOREIGN)
    return reasons | dict.fromkeys(everything - own, Skip.ELSEWHERE)
