// The summary: what changed, coverage, progress and the spread of confidence. Its figures are filters too.

import { about, concepts, isOpen, labelsOf, rows, written } from "./data.js";
import { byId, counted, el, fill, meter, number, onRedraw, percent } from "./dom.js";
import { BANDS, bandOf, setFilter, view } from "./view.js";
import { tone } from "./wording.js";

export const CHANGES = {
  added: "Added",
  changed: "Changed",
  "source-changed": "Source changed",
  removed: "Removed",
  kept: "Kept",
  untranslated: "Untranslated",
};

export const bandName = (band) => `${percent(band / BANDS)} to ${percent((band + 1) / BANDS)}`;

// The summary counts all rows, so its filters list all of them, whatever their status.
const toggleFilter = (name, value) => () =>
  setFilter(view.filter[name] === value ? { [name]: null } : { [name]: value, status: "all" });

const tiles = Object.entries(CHANGES).map(([change, name]) =>
  el(
    "button",
    { class: `tile ${change}`, click: toggleFilter("change", change) },
    el("b"),
    " ",
    el("span", {}, name),
  ),
);

const bars = Array.from({ length: BANDS }, (_, band) =>
  el("button", { click: toggleFilter("band", band) }, el("span", { class: tone(band / BANDS) })),
);

function gauge(node, name, part, whole, detail) {
  const share = whole ? part / whole : 0;
  const heading = el("p", {}, el("b", {}, percent(share)), ` ${name}`);
  fill(node, heading, meter(share, "neutral"), el("p", {}, `${number(part)} of ${counted(whole, detail)}`));
}

function isCovered(concept) {
  if (concept.rows.some((row) => row.now.role === "preferred" && written(row))) return true;
  return concept.own.length > 0 && labelsOf(concept).some(({ role }) => role === "preferred");
}

onRedraw(() => {
  const changes = Object.fromEntries(Object.keys(CHANGES).map((change) => [change, 0]));
  const spread = new Array(BANDS).fill(0);
  let [live, open] = [0, 0];
  for (const row of rows) {
    changes[row.now.change]++;
    live += !row.now.retired;
    open += isOpen(row);
    const band = bandOf(row);
    if (band !== null) spread[band]++;
  }
  Object.entries(changes).forEach(([change, count], index) => {
    tiles[index].firstChild.textContent = number(count);
    tiles[index].disabled = !count && view.filter.change !== change;
    tiles[index].ariaPressed = view.filter.change === change;
  });
  spread.forEach((count, band) => {
    bars[band].firstChild.style.height = `${(100 * count) / Math.max(1, ...spread)}%`;
    bars[band].title = bars[band].ariaLabel = `Confidence ${bandName(band)}: ${counted(count, "label")}`;
    bars[band].disabled = !count && view.filter.band !== band;
    bars[band].ariaPressed = view.filter.band === band;
  });
  const wanted = concepts.filter((concept) => concept.translatable);
  gauge(byId("coverage"), "covered", wanted.filter(isCovered).length, wanted.length, "concept");
  gauge(byId("progress"), "decided", live - open, live, "label");
});

const languageNames = new Intl.DisplayNames("en", { type: "language" });
const nameOf = (tag) => languageNames.of(new Intl.Locale(tag).baseName);
const KINDS = { translate: "Translation report", audit: "Audit of existing translations", review: "Review" };
const languages = `${nameOf(about.source)} → ${nameOf(about.target)}`;

document.title = `${about.title} (${about.target}) – ontoloc`;
fill(byId("title"), about.title);
fill(byId("subtitle"), [KINDS[about.mode], languages, about.model].filter(Boolean).join(" · "));
fill(byId("bands"), bars);
if (about.mode === "audit")
  fill(byId("changes"), el("p", {}, "The file's own translations, the most doubtful first."));
else fill(byId("changes"), tiles);
