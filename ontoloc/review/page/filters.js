// The controls that filter the list.

import { about, isOpen, rows } from "./data.js";
import { byId, counted, el, fill, number, onRedraw, quoted, setText } from "./dom.js";
import { focusList } from "./list.js";
import { CHANGES, bandName } from "./summary.js";
import { NO_FILTER, STATUSES, TRAITS, select, setFilter, view } from "./view.js";
import { flagName } from "./wording.js";

// The filters that have no control of their own in the toolbar.
const CHIPS = {
  branch: (concept) => `Under ${quoted(concept.name)}`,
  change: (change) => CHANGES[change],
  band: (band) => `Confidence ${bandName(band)}`,
  related: ({ topic }) => `With ${quoted(topic)}`,
};

let detour = null;

// Lists the labels that share the corrected term, and remembers the place to come back to.
export function showRelated({ topic, related }) {
  if (!view.filter.related) detour = { filter: view.filter, rows: view.rows, cursor: view.cursor };
  setFilter({ ...NO_FILTER, status: "all", related: { topic, rows: related } });
}

export function leaveRelated() {
  Object.assign(view, detour, { rows: detour.rows.filter((row) => row.concept.rows.includes(row)) });
  select(view.cursor);
}

export function clearFilters() {
  if (view.filter.related) leaveRelated();
  else if (Object.entries(NO_FILTER).some(([name, none]) => view.filter[name] !== none)) setFilter(NO_FILTER);
}

function chip(name) {
  const text = CHIPS[name](view.filter[name]);
  const click = () => {
    if (name === "related") leaveRelated();
    else setFilter({ [name]: null });
    focusList();
  };
  return el("button", { class: "chip", "aria-label": `Remove the filter: ${text}`, click }, text);
}

const statusButtons = Object.entries(STATUSES).map(([status, [name]]) =>
  el("button", { click: () => setFilter({ status }) }, name, " ", el("span", { class: "count" })),
);

let drawnFilter = null;

onRedraw(() => {
  Object.entries(STATUSES).forEach(([status, [, test]], index) => {
    statusButtons[index].ariaPressed = view.filter.status === status;
    statusButtons[index].lastChild.textContent = number(rows.reduce((count, row) => count + test(row), 0));
  });
  setText(byId("count"), counted(view.rows.length, "label"));
  byId("accept-all").disabled = !view.rows.some(isOpen);
  byId("empty").hidden = view.rows.length > 0;
  byId("empty").textContent = rows.length
    ? "No label matches these filters."
    : "There are no labels to review.";
  if (drawnFilter === view.filter) return;
  drawnFilter = view.filter;
  fill(
    byId("chips"),
    Object.keys(CHIPS).map((name) => view.filter[name] !== null && chip(name)),
  );
  for (const name of ["search", "trait", "order"]) {
    if (byId(name).value !== view.filter[name]) byId(name).value = view.filter[name];
  }
});

const option = (value, name) => el("option", { value }, name);

fill(byId("statuses"), statusButtons);
fill(
  byId("trait"),
  Object.entries(TRAITS).map(([trait, [name]]) => option(trait, name)),
  el(
    "optgroup",
    { label: "Flags" },
    Object.keys(about.flags).map((flag) => option(flag, flagName(flag))),
  ),
);
for (const name of ["search", "trait", "order"]) {
  byId(name).addEventListener("input", ({ target }) => setFilter({ [name]: target.value }));
}
byId("search").addEventListener("keydown", (event) => {
  if (event.isComposing || !["Enter", "ArrowDown", "Escape"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "Escape") setFilter({ search: "" });
  focusList();
});
