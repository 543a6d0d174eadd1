// One table of commands serves the keyboard, the buttons and the help.

import {
  accept,
  acceptAll,
  choose,
  comment,
  edit,
  noEquivalent,
  reject,
  reopen,
  synonym,
  undo,
} from "./commands.js";
import { openDialog } from "./dialogs.js";
import { announce, byId, el, fill, keycap } from "./dom.js";
import { offerDownload } from "./download.js";
import { focusEditor, isEditing } from "./editor.js";
import { clearFilters } from "./filters.js";
import { addToGlossary, toggleRelated } from "./lesson.js";
import { focusList, list } from "./list.js";
import { letterKeysOn } from "./settings.js";
import { select, selected, view } from "./view.js";

const onRow = (command) => (argument) => {
  const row = selected();
  if (row?.now.retired) announce("This label's source is no longer in the vocabulary.");
  else if (row) command(row, argument);
};

// Each is [keys, description, function]. The first key is the one that its button shows.
const COMMANDS = {
  accept: [["A", "Enter"], "Accept, and go on", onRow(accept)],
  choose: [["1–9"], "Accept an alternative", onRow(choose)],
  edit: [["E"], "Edit", onRow(edit)],
  reject: [["R"], "Reject the wording", onRow(reject)],
  noEquivalent: [["N"], "No equivalent is needed", onRow(noEquivalent)],
  comment: [["C"], "Comment", onRow(comment)],
  synonym: [["S"], "Add a synonym", onRow(synonym)],
  reopen: [["O"], "Reopen a decided label", onRow(reopen)],
  undo: [["U", "Control+Z"], "Undo", undo],
  acceptAll: [["Shift+A"], "Accept the whole list, as unread", acceptAll],
  next: [["J", "ArrowDown"], "Next label", () => select(view.cursor + 1)],
  previous: [["K", "ArrowUp"], "Previous label", () => select(view.cursor - 1)],
  search: [["/"], "Search", () => byId("search").select()],
  branches: [["B"], "Go to the branches", () => byId("tree").focus()],
  back: [["Escape"], "Back to the list; there, clear the filters", clearFilters],
  related: [["T"], "Labels with the corrected term", toggleRelated],
  glossary: [["G"], "Add to the glossary", addToGlossary],
  download: [["D"], "Download decisions", offerDownload],
  help: [["?"], "This help", () => openDialog("help-dialog")],
};

const JUMPS = {
  PageDown: () => view.cursor + list.pageLength,
  PageUp: () => view.cursor - list.pageLength,
  Home: () => 0,
  End: () => Infinity,
};

const KEY_SIGNS = { ArrowDown: "↓", ArrowUp: "↑", Escape: "Esc", "Control+Z": "Ctrl Z", "Shift+A": "⇧ A" };

const signOf = (key) => KEY_SIGNS[key] ?? key;

function keyName({ key, code, ctrlKey, metaKey, shiftKey }) {
  // On a keyboard with another script, the key in the Latin letter's place stands in for it.
  const letter = /^[a-z]$/i.test(key)
    ? key.toUpperCase()
    : /^\p{L}$/u.test(key) && code.match(/^Key(.)$/)?.[1];
  return (ctrlKey || metaKey ? "Control+" : "") + (letter ? (shiftKey ? "Shift+" : "") + letter : key);
}

function run(name, argument) {
  if (isEditing()) return focusEditor(); // what was typed is saved or cancelled first
  focusList();
  COMMANDS[name][2](argument);
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.defaultPrevented || event.altKey || target.closest("dialog, input, textarea")) return;
  const key = keyName(event);
  const character = event.key.length === 1 && !key.startsWith("Control+");
  const onList = target === byId("list") || target === document.body;
  if (key === "Escape" && !onList) return focusList();
  // Elsewhere, Enter and the arrows belong to the control that has the focus.
  if (character ? !letterKeysOn() || target.closest("select") : !onList && key !== "Control+Z") return;
  const name = /^[1-9]$/.test(key)
    ? "choose"
    : Object.keys(COMMANDS).find((one) => COMMANDS[one][0].includes(key));
  if (!name && !JUMPS[key]) return;
  event.preventDefault();
  // A key that is held down moves, but decides nothing: those labels would count as read.
  if (!name) select(JUMPS[key]());
  else if (!event.repeat || name === "next" || name === "previous") run(name, key - 1);
});

document.addEventListener("click", ({ target }) => {
  const { command, choice } = target.closest("[data-command], [data-choice]")?.dataset ?? {};
  if (command || choice) run(command ?? "choose", Number(choice));
});

for (const button of document.querySelectorAll("[data-command]")) {
  const [keys] = COMMANDS[button.dataset.command];
  button.setAttribute("aria-keyshortcuts", keys.join(" "));
  button.append(keycap(signOf(keys[0])));
}

fill(
  byId("keys"),
  Object.values(COMMANDS).map(([keys, description]) =>
    el(
      "div",
      {},
      el(
        "dt",
        {},
        keys.map((key) => el("kbd", {}, signOf(key))),
      ),
      el("dd", {}, description),
    ),
  ),
);
