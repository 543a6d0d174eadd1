// After a correction: the offer to look at the labels with the same term, and to put it in the glossary.

import { about } from "./data.js";
import { openDialog } from "./dialogs.js";
import { announce, byId, counted, el, fill, keycap, onRedraw, quoted, redraw } from "./dom.js";
import { leaveRelated, showRelated } from "./filters.js";
import { keepTerm } from "./keeper.js";
import { lessonOf } from "./terms.js";
import { selected, view } from "./view.js";
import { sourceText, targetText } from "./wording.js";

// Returns the offer in words, for those who do not see it appear.
export function learn(row, before, after) {
  // Among the related labels, the first correction stays on offer for the rest of them.
  if (view.filter.related || row.now.role === "note" || row.now.targetOnly) return "";
  view.lesson = lessonOf(row, before, after);
  const { related, topic } = view.lesson;
  return related.size ? ` T shows ${counted(related.size, "other label")} with ${quoted(topic)}.` : "";
}

export function toggleRelated() {
  if (view.filter.related) leaveRelated();
  else if (view.lesson?.related.size) showRelated(view.lesson);
  else announce("After a correction, T shows the other labels with the same term.");
}

export function addToGlossary() {
  const [source, target] = [byId("glossary-source"), byId("glossary-target")];
  source.value = view.lesson?.term ?? selected()?.source ?? "";
  target.value = view.lesson?.right ?? selected()?.now.text ?? "";
  openDialog("glossary-dialog", () => {
    const term = [source.value.trim(), target.value.trim()];
    keepTerm(term);
    const place = about.server ? about.server.glossary : "the glossary that you download";
    announce(`${quoted(term[0])} → ${quoted(term[1])} goes into ${place}.`);
    redraw();
  });
}

onRedraw(() => {
  const { lesson, filter } = view;
  byId("offer").hidden = !lesson;
  if (!lesson) return;
  fill(byId("offer-text"), sourceText(lesson.term), " → ", el("b", {}, targetText(lesson.right)));
  const name = filter.related ? "Back to the list" : `Show ${counted(lesson.related.size, "other label")}`;
  fill(byId("offer-related"), name, keycap("T")).hidden = !lesson.related.size;
});
