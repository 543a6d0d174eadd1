// Which rows are listed, in what order, and which one is selected.
// A decided row stays in the list until the filter changes, so that nothing moves under the reader's eyes.

import { flagsOf, isOpen, rows } from "./data.js";
import { redraw } from "./dom.js";
import { alphabetical, branchOf, readingOrder } from "./hierarchy.js";

const has =
  (state) =>
  ({ now }) =>
    !now.retired && now.state === state;

export const STATUSES = {
  open: ["To review", isOpen],
  approved: ["Accepted", (row) => has("approved")(row) && !row.now.unread],
  unread: ["Accepted unread", (row) => has("approved")(row) && row.now.unread],
  rejected: ["Rejected", has("rejected")],
  "no-equivalent": ["Not needed", has("no-equivalent")],
  all: ["All", () => true],
};

export const TRAITS = {
  "": ["All kinds", () => true],
  preferred: ["Preferred labels", ({ now }) => now.role === "preferred"],
  synonym: ["Synonyms", ({ now }) => now.role === "synonym"],
  note: ["Definitions and notes", ({ now }) => now.role === "note"],
  commented: ["With a comment", ({ now }) => now.comment],
  fusion: ["Changed by fusion", ({ now }) => now.withoutFusion],
  flagged: ["With any flag", (row) => flagsOf(row).length],
};

export const BANDS = 10;

export const bandOf = ({ now }) =>
  now.confidence === null || now.retired ? null : Math.min(Math.floor(now.confidence * BANDS), BANDS - 1);

export const NO_FILTER = { search: "", trait: "", change: null, band: null, branch: null, related: null };

export const view = {
  filter: { ...NO_FILTER, status: "open", order: "doubt" },
  rows: [],
  cursor: 0,
  lesson: null,
};

export const selected = () => view.rows[view.cursor];

function doubtRank(row) {
  const { state, confidence, retired } = row.now;
  if (!isOpen(row)) return (retired ? 4 : 2) + (confidence ?? 1);
  if (state === "reopened") return -2;
  // A label without a translation comes after the others: it does no harm while it waits.
  return state === "untranslated" ? 1.5 : (confidence ?? 0);
}

function sortedBy(rank, list) {
  const ranked = list.map((row) => ({ row, rank: rank(row) }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ row }) => row);
}

let places;

const ORDERS = {
  doubt: (list) => sortedBy(doubtRank, list),
  alphabet: (list) => list.sort((a, b) => alphabetical(a.source, b.source)),
  hierarchy(list) {
    places ??= readingOrder();
    return sortedBy(
      (row) => (places.get(row.concept) ?? places.size) + (row.now.role !== "preferred") / 2,
      list,
    );
  },
};

const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function searchText(row) {
  if (row.searched !== row.now) {
    row.searched = row.now;
    row.searchText = fold(`${row.source}\n${row.now.text}\n${row.now.comment}`);
  }
  return row.searchText;
}

function matcher({ status, search, trait, change, band, branch, related }) {
  const tests = [STATUSES[status][1], TRAITS[trait]?.[1] ?? ((row) => flagsOf(row).includes(trait))];
  if (change) tests.push(({ now }) => now.change === change);
  if (band !== null) tests.push((row) => bandOf(row) === band);
  if (related) tests.push((row) => related.rows.has(row));
  if (branch) {
    const members = branchOf(branch);
    tests.push((row) => members.has(row.concept));
  }
  const wanted = search.trim();
  if (wanted) {
    const words = fold(wanted).split(/\s+/);
    const identified = ({ iri }) => iri === wanted || (/\d/.test(wanted) && iri.endsWith(wanted));
    tests.push((row) => words.every((word) => searchText(row).includes(word)) || identified(row.concept));
  }
  return (row) => tests.every((test) => test(row));
}

let newestListed = -1;

export function setFilter(changes) {
  view.filter = { ...view.filter, ...changes };
  view.rows = ORDERS[view.filter.order](rows.filter(matcher(view.filter)));
  const wanted = view.filter.search.trim().toLowerCase();
  const inexact = ({ source, now }) => source.toLowerCase() !== wanted && now.text.toLowerCase() !== wanted;
  if (wanted) view.rows = sortedBy(inexact, view.rows);
  view.cursor = 0;
  newestListed = rows.at(-1)?.id ?? -1;
  redraw();
}

export function select(index) {
  view.cursor = Math.max(0, Math.min(index, view.rows.length - 1));
  redraw();
}

// Selects a row, and lists it here if the filter had left it out.
export function selectRow(row) {
  if (!view.rows.includes(row)) view.rows.splice(view.cursor, 0, row);
  select(view.rows.indexOf(row));
}

// The ledger has changed: rows that it lost leave the list, and new ones join at the end.
export function rowsChanged(gone) {
  const current = selected();
  const matches = matcher(view.filter);
  const listed = new Set(view.rows);
  const fresh = rows.filter((row) => row.id > newestListed && !listed.has(row) && matches(row));
  view.rows = view.rows.filter((row) => !gone.has(row)).concat(fresh);
  view.cursor = gone.has(current) ? Math.min(view.cursor, view.rows.length - 1) : view.rows.indexOf(current);
  view.cursor = Math.max(view.cursor, 0);
  newestListed = rows.at(-1)?.id ?? -1;
}
