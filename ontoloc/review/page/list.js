// The list of labels.

import { flagsOf } from "./data.js";
import { byId, el, joined, onRedraw, spoken } from "./dom.js";
import { pathTo } from "./hierarchy.js";
import { select, selected, view } from "./view.js";
import { VirtualList } from "./virtual.js";
import {
  ROLES,
  choicesOf,
  confidenceMeter,
  flagName,
  sourceText,
  stateOf,
  targetText,
  translations,
} from "./wording.js";

const PLACE_LENGTH = 44;

// As much of the path as fits, from the parent up.
function placeOf({ concept, now }) {
  if (now.role !== "preferred") return [`${ROLES[now.role]} of `, sourceText(concept.name)];
  const path = pathTo(concept).map(({ name }) => name);
  const start = path.findIndex((_, index) => path.slice(index).join(" › ").length <= PLACE_LENGTH);
  const shown = path.slice(start).map((name) => sourceText(name));
  return joined(shown.length < path.length ? ["…", ...shown] : shown, " › ");
}

function remarksOn(row, earlier) {
  const { comment, synonyms, withoutFusion, reason } = row.now;
  const tag = (text, kind = "") => el("span", { class: `tag ${kind}` }, text);
  const choices = choicesOf(row).map(([text]) => targetText(text));
  return [
    flagsOf(row).map((flag) => tag(flagName(flag), "warning")),
    withoutFusion && tag("Fusion"),
    comment && tag("Comment"),
    synonyms.map((text) => tag(["+ ", targetText(text)])),
    earlier ? ["was ", earlier] : choices.length ? ["or ", joined(choices, " · ")] : reason,
  ];
}

function drawRow(index) {
  const row = view.rows[index];
  const { kind, name } = stateOf(row);
  const [earlier, current] = translations(row);
  const attributes = {
    id: `row-${row.id}`,
    class: `row ${kind}`,
    role: "option",
    "aria-selected": index === view.cursor,
    "aria-posinset": index + 1,
    "aria-setsize": view.rows.length,
  };
  // In the order in which they are best heard; the grid puts them in their places.
  return el(
    "div",
    attributes,
    el(
      "span",
      { class: "source" },
      row.now.targetOnly ? el("span", { class: "absent" }, "No source") : sourceText(row.source),
    ),
    el("span", { class: "target" }, current),
    el("span", { class: `mark ${kind}`, title: name }, spoken(name)),
    el("span", { class: "confidence" }, confidenceMeter(row.now.confidence)),
    el("span", { class: "remarks" }, remarksOn(row, earlier)),
    el("span", { class: "place" }, placeOf(row)),
  );
}

export const list = new VirtualList(byId("list"), drawRow, select);

export const focusList = () => byId("list").focus({ preventScroll: true });

let revealed = {};

onRedraw(() => {
  list.show(view.rows.length, view.cursor, revealed.row !== selected() || revealed.filter !== view.filter);
  revealed = { row: selected(), filter: view.filter };
});
