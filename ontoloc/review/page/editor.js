// The field in which a wording, a synonym or a comment is typed, with its problems shown at each key.

import { problemNote } from "./detail.js";
import { byId, fill, onRedraw } from "./dom.js";
import { focusList } from "./list.js";
import { selectRow, selected } from "./view.js";

const editor = byId("editor");
const field = byId("editor-text");
let task = null;

// The task: { row, label, text, lang, check(text), save(text) }. Without `check`, an empty text is saved too.
export function openEditor(next) {
  task = next;
  byId("editor-label").textContent = task.label;
  field.value = task.text;
  field.lang = task.lang ?? "";
  editor.hidden = false;
  checkField();
  field.focus();
  field.select();
}

export const isEditing = () => task !== null;

export const focusEditor = () => field.focus();

function closeEditor() {
  task = null;
  if (editor.contains(document.activeElement)) focusList();
  editor.hidden = true;
}

const typed = () => field.value.normalize("NFC").trim();

function checkField() {
  const found = task.check?.(typed()) ?? [];
  const blocked = found.some(({ binding }) => binding);
  fill(byId("editor-problems"), found.map(problemNote));
  field.ariaInvalid = blocked;
  return !blocked;
}

field.addEventListener("input", checkField);
byId("editor-cancel").addEventListener("click", closeEditor);

editor.addEventListener("submit", (event) => {
  event.preventDefault();
  const { save, check } = task;
  if (!checkField() || (check && !typed())) return;
  closeEditor();
  save(typed());
});

editor.addEventListener("keydown", (event) => {
  event.stopPropagation();
  if (event.isComposing) return;
  if (event.key === "Escape") closeEditor();
  if (event.key === "Enter" && !event.shiftKey && event.target === field) {
    event.preventDefault();
    if (!event.repeat) editor.requestSubmit();
  }
});

// Going elsewhere closes the field, unless that would throw away what was typed.
onRedraw(() => {
  if (!task || task.row === selected()) return;
  if (field.value === task.text) closeEditor();
  else selectRow(task.row);
});
