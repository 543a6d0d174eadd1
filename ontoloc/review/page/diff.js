// A character diff of two wordings, as the two lines of a code review.

import { el } from "./dom.js";

const graphemes = new Intl.Segmenter();
const SHORTEST_RUN = 3; // letters that two different words share by chance are noise
const LARGEST_TABLE = 1e6;

const split = (text) => Array.from(graphemes.segment(text), ({ segment }) => segment);

function longestRun(a, b) {
  let best = { length: 0 };
  let above = new Uint16Array(b.length + 1);
  let lengths = new Uint16Array(b.length + 1);
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      const length = (lengths[j] = a[i - 1] === b[j - 1] ? above[j - 1] + 1 : 0);
      if (length > best.length) best = { length, inA: i - length, inB: j - length };
    }
    [above, lengths] = [lengths, above];
  }
  return best;
}

// Ratcliff and Obershelp: keep the longest common run, then do the same on either side of it.
function pieces(a, b) {
  const { length, inA, inB } = a.length * b.length > LARGEST_TABLE ? { length: 0 } : longestRun(a, b);
  if (!length || length < Math.min(SHORTEST_RUN, a.length, b.length)) {
    return [{ removed: a.join(""), inserted: b.join("") }];
  }
  return [
    ...pieces(a.slice(0, inA), b.slice(0, inB)),
    { common: a.slice(inA, inA + length).join("") },
    ...pieces(a.slice(inA + length), b.slice(inB + length)),
  ];
}

// The old text with its deletions marked, and the new one with its insertions.
export function diff(before, after) {
  const all = pieces(split(before), split(after));
  return [
    all.map(
      ({ common, removed }) =>
        common ?? (removed && el("del", { class: removed.trim() ? undefined : "blank" }, removed)),
    ),
    all.map(({ common, inserted }) => common ?? (inserted && el("ins", {}, inserted))),
  ];
}
