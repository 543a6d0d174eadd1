// Walking the hierarchy, in which cycles and several parents are normal.

import { about, concepts } from "./data.js";

export const alphabetical = new Intl.Collator(about.source, { numeric: true }).compare;

export const byName = (a, b) => alphabetical(a.name, b.name);

// The ancestors from the top down, by way of `parent` and then of each first parent.
export function pathTo(concept, parent = concept.parents[0]) {
  const path = new Set([concept]);
  for (let step = parent; step && !path.has(step); step = step.parents[0]) path.add(step);
  return [...path].slice(1).reverse();
}

// A concept and all that are below it. A set's iterator also visits what is added on the way.
export function branchOf(concept) {
  const branch = new Set([concept]);
  for (const member of branch) for (const child of member.children) branch.add(child);
  return branch;
}

// The concepts from which all others can be reached: those without parents, and one of each loose cycle.
export function topConcepts() {
  const tops = concepts.filter((concept) => !concept.parents.length);
  const reached = new Set(tops.filter((top) => top.children.length).flatMap((top) => [...branchOf(top)]));
  for (const concept of concepts) {
    if (!concept.parents.length || reached.has(concept)) continue;
    const top = pathTo(concept)[0] ?? concept;
    tops.push(top);
    for (const member of branchOf(top)) reached.add(member);
  }
  return tops;
}

// Each concept's place when the tree is read from top to bottom.
export function readingOrder() {
  const places = new Map();
  const stack = topConcepts().sort(byName).reverse();
  while (stack.length) {
    const concept = stack.pop();
    if (places.has(concept)) continue;
    places.set(concept, places.size);
    for (const child of concept.children.toSorted(byName).reverse()) stack.push(child);
  }
  return places;
}
