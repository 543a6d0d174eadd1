// The vocabulary and the ledger's rows, unpacked from the form that records.py writes.

function* blocks(kind) {
  for (const block of document.querySelectorAll(`script[data-kind="${kind}"]`)) {
    yield JSON.parse(block.textContent);
    block.remove();
  }
}

export const [about] = blocks("about");
export const concepts = [];
export const rows = [];
const conceptsByIri = new Map();
let rowsMade = 0;

// `own` holds the file's labels in the target language, each as [role, text, is it a SKOS prefLabel].
function addConcept([iri, name, parents, notes, own, translatable]) {
  const concept = { iri, name: name || iri, parents, children: [], notes, own, translatable, rows: [] };
  concepts.push(concept);
  conceptsByIri.set(iri, concept);
  return concept;
}

// The subject is a concept's number, or the IRI of one that the vocabulary does not describe.
function conceptOf(subject) {
  if (typeof subject === "number") return concepts[subject];
  return conceptsByIri.get(subject) ?? addConcept([subject, "", [], [], [], false]);
}

const rowOf = (concept, property, source) =>
  concept?.rows.find((row) => row.source === source && row.property === property);

export const findRow = ([subject, property, source]) => rowOf(conceptsByIri.get(subject), property, source);

function addRow(concept, property, source) {
  const row = { id: rowsMade++, concept, property, source, ledger: null, now: null, pending: [] };
  rows.push(row);
  concept.rows.push(row);
  return row;
}

// Adds or updates rows. `ledger` is what the ledger holds; `now` is that with the pending decisions.
export function takeRows({ words, records }) {
  return records.map((record) => {
    const [subject, property, source, text, role, state, change, reason, translator, ...rest] = record;
    const [confidence, modelScore, fusionScore, alternatives, flags, rare] = rest;
    const concept = conceptOf(subject);
    const row = rowOf(concept, words[property], source) ?? addRow(concept, words[property], source);
    row.ledger = row.now = {
      text,
      role: words[role],
      state: words[state],
      change: words[change],
      reason: words[reason],
      translator: words[translator],
      confidence,
      modelScore,
      fusionScore,
      alternatives,
      flags: flags.map((flag) => words[flag]),
      unread: rare.unread ?? false,
      targetOnly: rare.target_only ?? false,
      retired: rare.retired ?? words[change] === "removed",
      rejected: rare.rejected ?? [],
      previous: rare.previous ?? "",
      previousSource: rare.previous_source ?? "",
      comment: rare.comment ?? "",
      withoutFusion: rare.without_fusion ?? "",
      reviewer: rare.reviewer ?? "",
      proposal: rare.proposal ?? (rare.edited ? "" : text),
      synonyms: [],
    };
    return row;
  });
}

export function dropRows(keys) {
  const gone = new Set(keys.map(findRow).filter(Boolean));
  let kept = 0;
  for (const row of rows) if (!gone.has(row)) rows[kept++] = row;
  rows.length = kept;
  for (const row of gone) row.concept.rows.splice(row.concept.rows.indexOf(row), 1);
  return gone;
}

export const isOpen = ({ now }) =>
  !now.retired && (now.state === "proposed" || now.state === "reopened" || now.state === "untranslated");

// The checks ran on the machine's wording, and say nothing about one that a person has put in its place.
export const flagsOf = (row) =>
  isOpen(row) || (row.now.text && row.now.text === row.now.proposal) ? row.now.flags : [];

// The wording that would be written to the vocabulary, if any.
export const written = ({ now }) =>
  now.retired || now.state === "rejected" || now.state === "no-equivalent" ? "" : now.text;

// Every label that a concept has in the target language. A row stands for the file's label that it corrects.
export function labelsOf(concept) {
  const labels = [];
  for (const [role, text, sole] of concept.own) {
    const stands = ({ ledger }) =>
      !ledger.retired &&
      ledger.role === role &&
      [ledger.text, ledger.proposal, ledger.previous, ...ledger.rejected].includes(text);
    if (!concept.rows.some(stands)) labels.push({ role, text, sole });
  }
  for (const row of concept.rows) {
    if (written(row) && row.now.role !== "note") labels.push({ role: row.now.role, text: row.now.text, row });
    for (const text of row.now.synonyms) labels.push({ role: "synonym", text, beside: row });
  }
  return labels;
}

for (const batch of blocks("concepts")) batch.forEach(addConcept);
for (const concept of concepts) {
  concept.parents = concept.parents.map((parent) => concepts[parent]);
  for (const parent of concept.parents) parent.children.push(concept);
}
for (const batch of blocks("rows")) takeRows(batch);
