// Asking in a modal dialog.

import { byId } from "./dom.js";

// Calls `answered` with the value of the button that closed the dialog, unless it was cancelled.
export function openDialog(id, answered = () => {}) {
  const dialog = byId(id);
  // The dialog's own "close" event comes later, when the next key may have been pressed already.
  dialog.onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    if (event.submitter.value) answered(event.submitter.value);
  };
  dialog.showModal();
}
