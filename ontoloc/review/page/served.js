// Saving decisions through `ontoloc review`, one step at a time and in order.
// A step stays pending until the server has answered that it is on disk.

import { about, dropRows, findRow, takeRows } from "./data.js";
import { announce, counted, el, quoted, raise, redraw } from "./dom.js";
import { decisionsOf, lay, lift, pendingSteps, replay, stepId } from "./steps.js";
import { rowsChanged } from "./view.js";

const PAUSE = 1500;
const done = [];
let revision = about.server?.revision;
let failure = "";
let refusals = [];
let wake = () => {};

function requestOf(step) {
  if (!step) return {};
  if (step.term) return { id: step.id, term: step.term };
  if (step.undo) return { id: step.id, undo: step.undo };
  return { id: step.id, decisions: decisionsOf(step), seenComment: step.seenComment ?? "" };
}

async function ask(step) {
  const response = await fetch("ledger", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ since: revision, ...requestOf(step) }),
  }).catch(() => {
    throw new Error("ontoloc review does not answer.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function dismissRefusals() {
  refusals = [];
  raise("refused");
  redraw();
}

function showRefusals(step, refused) {
  for (const { key, message } of refused) {
    const row = key && findRow(key);
    // The wording that was typed is not lost: it is offered as the row's first alternative.
    if (row && step.action === "approve" && !step.unread) row.refused = step.targets[0][5];
    refusals.push(`${row ? `${quoted(row.source)}: ` : ""}${message}`);
  }
  const more = refusals.length > 3 ? ` And ${refusals.length - 3} more.` : "";
  const dismiss = el("button", { click: dismissRefusals }, "Dismiss");
  raise("refused", `Not saved. ${refusals.slice(-3).join(" ")}${more}`, dismiss);
}

function receive(step, answer) {
  revision = answer.revision;
  if (step) lift(step.id);
  const updated = takeRows(answer.rows);
  updated.forEach(replay);
  const gone = dropRows(answer.gone);
  const changes = updated.length + gone.size;
  if (changes) rowsChanged(gone);
  if (changes && !step) announce(`${counted(changes, "label")} changed outside this page.`);
  if (answer.refused.length) showRefusals(step, answer.refused);
  return changes;
}

async function converse() {
  for (;;) {
    const [step] = pendingSteps.values();
    let news = step || failure;
    try {
      news = receive(step, await ask(step)) || news;
      failure = "";
      raise("server");
    } catch (error) {
      news = step || !failure;
      failure = error.message;
      raise(
        "server",
        `${failure} This page keeps trying. What is not saved can be downloaded for ontoloc apply.`,
      );
    }
    if (news) redraw();
    if (failure || !pendingSteps.size) {
      await new Promise((resolve) => setTimeout((wake = resolve), PAUSE));
    }
  }
}

export const served = {
  start() {
    converse();
    addEventListener("focus", () => wake());
  },

  seen: (row) => row.now,

  keep(step) {
    if (step.action) done.push({ step, before: step.targets.map((target) => findRow(target)?.now) });
    lay(step);
    wake();
  },

  lastStep: () => done.at(-1)?.step,

  undo(step) {
    const { before } = done.pop();
    lay(
      { id: stepId(), undo: step.id, targets: step.targets.filter((_, at) => before[at]) },
      before.filter(Boolean),
    );
    wake();
  },

  atRisk: () => pendingSteps.size > 0,

  status() {
    if (failure && !pendingSteps.size) return ["failed", "Not connected"];
    if (failure) return ["failed", `${counted(pendingSteps.size, "step")} not saved`];
    if (pendingSteps.size) return ["busy", "Saving…"];
    return refusals.length ? ["failed", "Not everything was saved"] : ["saved", "Saved"];
  },
};
