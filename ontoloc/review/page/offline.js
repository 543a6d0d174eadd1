// Keeping decisions in the browser, for a report that was opened as a file.
// Each step has a storage key of its own, so two tabs never write over each other.

import { about, findRow } from "./data.js";
import { raise, redraw } from "./dom.js";
import { lay, lift, pendingSteps } from "./steps.js";

const PREFIX = `ontoloc:${about.id}:`;
const unstored = new Set();

function tryStorage(id, use) {
  try {
    use(localStorage);
    unstored.delete(id);
  } catch {
    unstored.add(id);
  }
  const warning =
    "This browser's storage is full or turned off. Download your decisions before you close the page.";
  raise("storage", ...(unstored.size ? [warning] : []));
}

const store = (step) =>
  tryStorage(step.id, (storage) => storage.setItem(PREFIX + step.id, JSON.stringify(step)));

function forget(id) {
  lift(id);
  tryStorage(id, (storage) => storage.removeItem(PREFIX + id));
}

function isInLedger(target) {
  const { now, ledger } = findRow(target) ?? {};
  if (!now || now.synonyms.length) return false;
  const rejections = now.state !== "proposed" || now.rejected.length === ledger.rejected.length;
  const comment = now.comment ? ledger.comment.includes(now.comment) : !ledger.comment;
  return rejections && comment && ["state", "text", "unread"].every((field) => now[field] === ledger[field]);
}

// A report written after `apply` shows these decisions already. Kept, they would fight later corrections.
function forgetApplied() {
  const open = [...pendingSteps.values()].map((step) => [
    step,
    step.targets.filter((one) => !isInLedger(one)),
  ]);
  if (open.every(([step, targets]) => targets.length === step.targets.length)) return;
  for (const [step] of open) lift(step.id);
  for (const [step, targets] of open) {
    if (targets.length || step.term) offline.keep({ ...step, targets });
    else forget(step.id);
  }
}

function followOtherTab({ key, newValue }) {
  if (!key?.startsWith(PREFIX)) return;
  lift(key.slice(PREFIX.length));
  if (newValue) lay(JSON.parse(newValue));
  redraw();
}

export const offline = {
  start() {
    tryStorage("start", (storage) => {
      const keys = Object.keys(storage).filter((key) => key.startsWith(PREFIX));
      for (const key of keys.sort()) lay(JSON.parse(storage.getItem(key)));
    });
    forgetApplied();
    addEventListener("storage", followOtherTab);
  },

  // `apply` compares this with the ledger, which has seen none of the steps in between.
  seen: (row) => row.ledger,

  keep(step) {
    lay(step);
    store(step);
  },

  lastStep: () => [...pendingSteps.values()].findLast((step) => step.action),

  undo: (step) => forget(step.id),

  forgetAll: () => [...pendingSteps.keys()].reverse().forEach(forget),

  atRisk: () => unstored.size > 0 && pendingSteps.size > 0,

  status() {
    if (unstored.size) return ["failed", "Not kept"];
    return pendingSteps.size
      ? ["saved", "Kept in this browser"]
      : ["idle", "Decisions are kept in this browser"];
  },
};
