// What a wording would break, given the labels around it.

import { about, concepts, labelsOf, written } from "./data.js";
import { quoted } from "./dom.js";

const ROLE_NAMES = { preferred: "the preferred label", synonym: "a synonym", hidden: "a hidden label" };

// Problems within the concept. One is `binding` when the other label is a person's: a machine label gives way.
// With `added`, the text is to be a new synonym beside the row instead of its wording.
export function ruleBreaks(row, text, added = false) {
  const role = added ? "synonym" : row.now.role;
  if (!text || role === "note") return [];
  const audit = about.mode === "audit";
  return labelsOf(row.concept).flatMap((other) => {
    if (!added && other.row === row) return [];
    const binding = added || audit || other.row?.now.state !== "proposed";
    // A concept may carry one label under several properties, such as rdfs:label and skos:prefLabel.
    const sameProperty = other.row?.property === row.property;
    if (other.text === text && other.role !== role) {
      const sentence = `This is ${ROLE_NAMES[other.role]} of the concept already, and cannot be both (SKOS S13).`;
      return [{ binding, sentence }];
    }
    if (other.text === text) {
      return added || sameProperty
        ? [{ binding: added, sentence: "The concept has this label already." }]
        : [];
    }
    if (!added && !audit && row.property.endsWith("#prefLabel") && (sameProperty || other.sole)) {
      const sentence = `The concept's preferred label is ${quoted(other.text)}, and it can have only one (SKOS S14).`;
      return [{ binding, sentence }];
    }
    return [];
  });
}

// Other concepts that go by this text. Two synonyms may be alike; that is no collision.
function collisions(row, text, role) {
  if (!text || role === "note") return [];
  const wanted = text.toLowerCase();
  const alike = (other) => other.length === text.length && other.toLowerCase() === wanted;
  const mayHaveIt = (concept) =>
    concept.own.some(([, own]) => alike(own)) || concept.rows.some((other) => alike(written(other)));
  const clashes = (label) => alike(label.text) && (label.role === "preferred" || role === "preferred");
  return concepts
    .filter((concept) => concept !== row.concept && mayHaveIt(concept))
    .flatMap((concept) => {
      const label = labelsOf(concept).find(clashes);
      return label
        ? [{ binding: false, sentence: `This is also ${ROLE_NAMES[label.role]} of ${quoted(concept.name)}.` }]
        : [];
    })
    .slice(0, 3);
}

export const problems = (row, text, added = false) => [
  ...ruleBreaks(row, text, added),
  ...collisions(row, text, added ? "synonym" : row.now.role),
];
