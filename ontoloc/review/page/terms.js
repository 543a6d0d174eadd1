// Learning from a correction: which term it was about, and where else that term occurs.

import { rows } from "./data.js";

const WORD = /[\p{L}\p{M}\p{N}]+/gu;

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

// The words that were replaced, and those that took their place.
function changedWords(before, after) {
  const [wrong, right] = [before.split(" "), after.split(" ")];
  while (wrong.length > 1 && right.length > 1 && wrong[0] === right[0]) (wrong.shift(), right.shift());
  while (wrong.length > 1 && right.length > 1 && wrong.at(-1) === right.at(-1)) (wrong.pop(), right.pop());
  return [wrong.join(" "), right.join(" ")];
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

// Where only a part was corrected and its source word can be told, that word is the term; else the whole label.
export function lessonOf(row, before, after) {
  const [wrong, right] = changedWords(before, after);
  const word = right !== after && wrong && likeliestWord(row, wrong);
  const lesson = word ? { term: word, wrong, right } : { term: row.source, wrong: before, right: after };
  return { ...lesson, row, related: new Set(rowsWith(lesson.term, row)) };
}

// A related row's wording with the same correction made, if it has the same fault.
export function corrected(row, lesson) {
  if (!lesson?.wrong || !lesson.related.has(row) || row.now.text.includes(lesson.right)) return "";
  const text = row.now.text.replace(finder(lesson.wrong), () => lesson.right);
  return text === row.now.text ? "" : text;
}
