// Learning from a correction: which term it was about, and where else that term occurs.

import { rows } from "./data.js";

const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const SHORTEST_STEM = 4;

const wordsOf = (text) => text.match(WORD) ?? [];

// Tests for a term as whole words, in any letter case.
function finder(term) {
  const escaped = term.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  return new RegExp(`(?<![\\p{L}\\p{M}\\p{N}])${escaped}(?![\\p{L}\\p{M}\\p{N}])`, "iu");
}

function rowsWith(term, corrected) {
  const pattern = finder(term);
  return rows.filter((row) => row !== corrected && !row.now.retired && pattern.test(row.source));
}

// The words or letters that were replaced, and those that took their place.
function changedParts(before, after, separator) {
  const [wrong, right] = [before.split(separator), after.split(separator)];
  const shortest = Math.min(wrong.length, right.length);
  let [start, end] = [0, 0];
  while (start < shortest - 1 && wrong[start] === right[start]) start++;
  while (start + end < shortest - 1 && wrong.at(-1 - end) === right.at(-1 - end)) end++;
  return [wrong, right].map((parts) => parts.slice(start, parts.length - end).join(separator));
}

// The source word whose labels most often have the wrong wording too (Dice's coefficient), if any do.
function likeliestWord(row, wrong) {
  const folded = wrong.toLowerCase();
  const alike = new Set(
    rows.filter((other) => other !== row && other.now.text.toLowerCase().includes(folded)),
  );
  let best = { score: 0 };
  for (const word of new Set(wordsOf(row.source).slice(0, 20))) {
    const sharing = rowsWith(word, row);
    const score = sharing.filter((other) => alike.has(other)).length / (sharing.length + alike.size);
    if (score > best.score) best = { score, word };
  }
  return best.word;
}

// `term` and `right` are for the glossary: one word where the correction points to it, else the whole label.
// `topic` is what the related labels share, which may be a word that was corrected inside a compound.
export function lessonOf(row, before, after) {
  const [wrong, right] = changedParts(before, after, " ");
  const word = right !== after && wrong && likeliestWord(row, wrong);
  const lesson = word ? { term: word, wrong, right } : { term: row.source, wrong: before, right: after };
  const [stem] = changedParts(before.toLowerCase(), after.toLowerCase(), "");
  const alone = !rowsWith(lesson.term, row).length;
  const topic = (alone && stem.length >= SHORTEST_STEM && likeliestWord(row, stem)) || lesson.term;
  return { ...lesson, topic, related: new Set(rowsWith(topic, row)) };
}

// A related row's wording with the same correction made, if it has the same fault.
export function corrected(row, lesson) {
  if (!lesson?.wrong || !lesson.related.has(row) || row.now.text.includes(lesson.right)) return "";
  const text = row.now.text.replace(finder(lesson.wrong), () => lesson.right);
  return text === row.now.text ? "" : text;
}
