// Decisions that the ledger does not hold yet, laid over its rows.
//
// A step is what one key press decides, and what one undo takes back: { id, action, targets, ... }.
// Each target is [subject, property, source, wording seen, state seen, text], without a text that was seen.

import { about, findRow } from "./data.js";

export const pendingSteps = new Map();
let lastTime = 0;

const reopenedState = (now, text) =>
  !text ? "untranslated" : text === now.proposal ? "proposed" : "reopened";

// What the ledger will make of each action.
const EFFECTS = {
  approve: (now, { text, unread }) =>
    unread && now.state === "approved" && now.text === text ? {} : { state: "approved", text, unread },
  reject(now, { text }) {
    const rejected = [...new Set([...now.rejected, text])];
    const proposedAgain = now.state === "proposed" && now.text !== text;
    return proposedAgain ? { rejected } : { state: "rejected", text: "", unread: false, rejected };
  },
  "no-equivalent": () => ({ state: "no-equivalent", text: "", unread: false }),
  reopen: (now, { text }) => ({ state: reopenedState(now, text), text, unread: false }),
  comment: (now, { comment }) => ({ comment }),
  "add-synonym": (now, { text, subject, property, source }) => {
    const there = findRow([subject, property, source]).concept.rows.some((row) => row.ledger.text === text);
    return there ? {} : { synonyms: [...now.synonyms, text] };
  },
};

// Identifiers sort by time, and differ between tabs.
export function stepId() {
  lastTime = Math.max(lastTime + 1, Date.now());
  return `${lastTime}-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;
}

function decisionOf({ action, unread = false, comment = null, seenComment = null }, target) {
  const [subject, property, source, seen, seen_state, text = seen] = target;
  return {
    subject,
    property,
    source,
    language: about.target,
    action,
    text,
    seen,
    seen_state,
    seen_comment: seenComment,
    comment,
    unread,
  };
}

export const decisionsOf = (step) => step.targets.map((target) => decisionOf(step, target));

export function replay(row) {
  row.now = row.pending.reduce((now, { effect }) => ({ ...now, ...effect(now) }), row.ledger);
}

// `restored` is for an undo that is on its way to the server: what each target was before.
export function lay(step, restored) {
  pendingSteps.set(step.id, step);
  step.targets.forEach((target, index) => {
    const row = findRow(target);
    if (!row) return;
    const effect = (now) => restored?.[index] ?? EFFECTS[step.action](now, decisionOf(step, target));
    row.pending.push({ step, seen: target[3], effect });
    replay(row);
  });
}

export function lift(id) {
  for (const row of pendingSteps.get(id)?.targets.map(findRow) ?? []) {
    if (!row) continue;
    row.pending = row.pending.filter(({ step }) => step.id !== id);
    replay(row);
  }
  pendingSteps.delete(id);
}

// What the pending steps come to: for each row, the last verdict, the last comment and the synonyms.
export function netDecisions() {
  const net = new Map();
  const undone = new Set([...pendingSteps.values()].map((step) => step.undo));
  for (const step of pendingSteps.values()) {
    if (!step.action || undone.has(step.id)) continue;
    for (const decision of decisionsOf(step)) {
      const { subject, property, source, action, text } = decision;
      const slot = action === "add-synonym" ? [text] : action === "comment";
      const key = JSON.stringify([subject, property, source, slot]);
      // For a server, each step has seen the one before it, which the ledger never got.
      const { seen, seen_state } = (about.server && net.get(key)) || decision;
      const { seen_comment } = net.get(key) ?? decision;
      net.set(key, { ...decision, seen, seen_state, seen_comment });
    }
  }
  return [...net.values()];
}

export const pendingTerms = () => [...pendingSteps.values()].flatMap(({ term }) => (term ? [term] : []));
