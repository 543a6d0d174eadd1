// What a person can decide.

import { problems, ruleBreaks } from "./checks.js";
import { about, findRow, isOpen } from "./data.js";
import { openDialog } from "./dialogs.js";
import { announce, byId, counted, quoted, redraw } from "./dom.js";
import { openEditor } from "./editor.js";
import { decide, keeper, targetOf } from "./keeper.js";
import { learn } from "./lesson.js";
import { select, selectRow, view } from "./view.js";
import { choicesOf } from "./wording.js";

const breaksRule = (row, text) => ruleBreaks(row, text).find(({ binding }) => binding);

function moveOn(message, kind) {
  announce(
    view.cursor === view.rows.length - 1 ? `${message} That was the last label in the list.` : message,
    kind,
  );
  select(view.cursor + 1);
}

function approve(row, text, seen) {
  const broken = breaksRule(row, text);
  if (broken) return announce(`Not accepted. ${broken.sentence}`, "failed");
  const before = row.now.text;
  decide("approve", [targetOf(row, text, seen)]);
  row.refused = undefined;
  if (!view.filter.related) view.lesson = null;
  const offer = text === before ? "" : learn(row, before, text);
  const warning = problems(row, text).map(({ sentence }) => ` ${sentence}`)[0] ?? "";
  moveOn(`Accepted ${quoted(text)}.${warning}${offer}`, warning && "warned");
}

export const accept = (row) => (row.now.text ? approve(row, row.now.text) : edit(row));

export function choose(row, index) {
  const choice = choicesOf(row)[index];
  if (choice) approve(row, choice[0]);
}

export function edit(row) {
  const seen = keeper.seen(row); // the ledger may change while the person types
  const [check, save] = [(text) => problems(row, text), (text) => approve(row, text, seen)];
  openEditor({ row, label: "Your translation", text: row.now.text, lang: about.target, check, save });
}

export function reject(row) {
  const { text } = row.now;
  if (!text) return announce("There is no wording to reject.");
  decide("reject", [targetOf(row)]);
  moveOn(`Rejected ${quoted(text)}.`);
}

export function noEquivalent(row) {
  decide("no-equivalent", [targetOf(row)]);
  moveOn(`${quoted(row.source)} needs no equivalent.`);
}

export function reopen(row) {
  if (isOpen(row)) return announce("This label is not decided yet.");
  const text = row.now.text || row.now.rejected.findLast(Boolean) || row.ledger.text || row.now.previous;
  decide("reopen", [targetOf(row, text)]);
  announce(`Reopened ${quoted(row.source)}.`);
  redraw();
}

export function comment(row) {
  const text = row.now.comment;
  const save = (typed) => {
    decide("comment", [targetOf(row)], { comment: typed, seenComment: text });
    announce(`Commented on ${quoted(row.source)}.`);
    redraw();
  };
  openEditor({ row, label: "Your comment", text, save });
}

export function synonym(row) {
  const save = (text) => {
    decide("add-synonym", [targetOf(row, text)]);
    announce(`Added the synonym ${quoted(text)}.`);
    redraw();
  };
  const check = (text) => problems(row, text, true);
  openEditor({ row, label: "A new synonym", text: "", lang: about.target, check, save });
}

export function acceptAll() {
  const open = view.rows.filter(isOpen);
  const sound = open.filter((row) => row.now.text && !breaksRule(row, row.now.text));
  if (!sound.length) return announce("Nothing in this list can be accepted.");
  const targets = sound.map((row) => targetOf(row));
  const left = open.length - sound.length;
  byId("accept-all-heading").textContent = `Accept ${counted(sound.length, "label")}?`;
  byId("accept-all-text").textContent =
    "They are marked as unread, so they become neither translation memory nor training data." +
    (left ? ` Left out, for lack of a wording or for breaking a SKOS rule: ${counted(left, "label")}.` : "");
  openDialog("accept-all-dialog", () => {
    decide("approve", targets, { unread: true });
    announce(`Accepted ${counted(sound.length, "label")} as unread.`);
    redraw();
  });
}

export function undo() {
  const step = keeper.lastStep();
  if (!step) return announce("There is nothing to undo.");
  keeper.undo(step);
  const [first] = step.targets;
  const row = step.targets.length === 1 && findRow(first);
  announce(`Undid the last step on ${row ? quoted(row.source) : counted(step.targets.length, "label")}.`);
  if (!view.filter.related) view.lesson = null;
  if (row) selectRow(row);
  else redraw();
}
