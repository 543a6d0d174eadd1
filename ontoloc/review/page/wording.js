// How a row's state and wording are put, in the list and in the detail alike.

import { about } from "./data.js";
import { diff } from "./diff.js";
import { el, meter, percent, phrase, spoken } from "./dom.js";
import { corrected } from "./terms.js";
import { view } from "./view.js";

const STATE_NAMES = {
  proposed: about.mode === "audit" ? "In the file" : "Proposed",
  approved: "Accepted",
  unread: "Accepted unread",
  reopened: "Reopened",
  rejected: "Rejected",
  "no-equivalent": "No equivalent needed",
  untranslated: "Untranslated",
  removed: "Removed",
};

export const ROLES = {
  preferred: "Preferred label",
  synonym: "Synonym",
  hidden: "Hidden label",
  note: "Note",
};

export const sourceText = (...text) => phrase(about.source, text);

export const targetText = (...text) => phrase(about.target, text);

export const flagName = (flag) => flag[0].toUpperCase() + flag.slice(1).replaceAll("-", " ");

export function stateOf({ now }) {
  const kind = now.retired ? "removed" : now.unread && now.state === "approved" ? "unread" : now.state;
  return { kind, name: STATE_NAMES[kind] };
}

// The translation, and the one before it if that was another: [earlier, current], with the differences marked.
export function translations({ now, ledger }) {
  if (now.retired) return [null, targetText(el("del", {}, now.text))];
  if (!now.text || now.state === "rejected" || now.state === "no-equivalent") {
    const last = now.state === "rejected" && now.rejected.findLast(Boolean);
    return [null, last ? targetText(el("s", {}, last)) : el("span", { class: "absent" }, "No label")];
  }
  const earlier = now.text === ledger.text ? now.previous : ledger.text;
  if (!earlier || earlier === now.text) return [null, targetText(now.text)];
  return diff(earlier, now.text).map((line) => targetText(line));
}

// The wordings that the digit keys choose, each as [text, where it comes from].
export function choicesOf(row) {
  const { now, ledger } = row;
  const choices = new Map();
  const offer = (text, origin) =>
    text && text !== now.text && !choices.has(text) && choices.set(text, origin);
  offer(row.refused, "yours, not saved");
  offer(corrected(row, view.lesson), "with your correction");
  for (const text of now.alternatives) {
    if (!now.rejected.includes(text)) offer(text, text === now.withoutFusion ? "without fusion" : "");
  }
  if (!now.rejected.includes(now.withoutFusion)) offer(now.withoutFusion, "without fusion");
  for (const text of [ledger.text, now.proposal, now.previous])
    if (!now.rejected.includes(text)) offer(text, "earlier");
  return [...choices].slice(0, 9);
}

export const tone = (confidence) => (confidence < 0.4 ? "low" : confidence < 0.7 ? "middle" : "high");

export function confidenceMeter(confidence) {
  if (confidence === null) return null;
  return [spoken("confidence"), el("span", {}, percent(confidence)), meter(confidence, tone(confidence))];
}
