// Handing the pending decisions and glossary terms over as files.

import { about } from "./data.js";
import { openDialog } from "./dialogs.js";
import { announce, byId, counted, el, redraw } from "./dom.js";
import { offline } from "./offline.js";
import { reviewerName } from "./settings.js";
import { netDecisions, pendingSteps, pendingTerms } from "./steps.js";

// Safe to paste into any shell, as part of the command that the dialog shows.
const stem = about.title
  .replace(/\.[^.]*$/, "")
  .replace(/[^\p{L}\p{N}_.]+/gu, "-")
  .replace(/^[-.]+/, "");
const fileName = (ending) => `${stem || "labels"}.${about.target}.${ending}`;

function saveFile(name, type, text) {
  el("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name }).click();
  announce(`Downloaded ${name}.`);
}

function saveDecisions() {
  const decisions = netDecisions().map((decision) => ({ ...decision, reviewer: reviewerName().trim() }));
  const file = { format: "ontoloc-decisions", version: 1, decisions };
  saveFile(fileName("decisions.json"), "application/json", JSON.stringify(file, null, 1));
}

// The apostrophe stops a spreadsheet from running the cell as a formula; ontoloc's table reader takes it off.
const cell = (text) => `"${text.replace(/^(?='*\s*[=+\-@])/, "'").replaceAll('"', '""')}"`;

const distinctTerms = () => [...new Map(pendingTerms().map((term) => [JSON.stringify(term), term])).values()];

function saveGlossary() {
  const lines = [[about.source, about.target], ...distinctTerms()];
  const table = lines.map((line) => `${line.map(cell).join(",")}\r\n`).join("");
  saveFile(fileName("glossary.csv"), "text/csv", `\ufeff${table}`);
}

function offerToForget() {
  openDialog("forget-dialog", () => {
    offline.forgetAll();
    announce("The decisions in this browser are forgotten.");
    redraw();
  });
}

export function offerDownload() {
  const terms = distinctTerms().length;
  const command = about.applyCommand || `ontoloc apply FILE --to ${about.target}`;
  byId("download-heading").textContent = `Download ${counted(netDecisions().length, "decision")}`;
  byId("apply-command").textContent = `${command} ${fileName("decisions.json")}`;
  byId("download-glossary").textContent = `Download ${counted(terms, "glossary term")}`;
  byId("download-glossary").hidden = !terms;
  byId("forget").hidden = Boolean(about.server) || !pendingSteps.size;
  const answers = { decisions: saveDecisions, glossary: saveGlossary, forget: offerToForget };
  openDialog("download-dialog", (answer) => answers[answer]());
}
