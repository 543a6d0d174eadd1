// Everything that is known about the selected label.

import { problems } from "./checks.js";
import { about, flagsOf, isOpen, labelsOf } from "./data.js";
import { diff } from "./diff.js";
import { byId, el, fill, joined, onRedraw, quoted, redraw, spoken } from "./dom.js";
import { pathTo } from "./hierarchy.js";
import { keeper } from "./keeper.js";
import { focusList } from "./list.js";
import { decisionsOf } from "./steps.js";
import { selectRow, selected, setFilter } from "./view.js";
import {
  ROLES,
  choicesOf,
  confidenceMeter,
  sourceText,
  stateOf,
  targetText,
  translations,
} from "./wording.js";

const section = (heading, ...content) => el("section", {}, el("h2", {}, heading), content);

export const problemNote = ({ binding, sentence }) =>
  el("p", { class: binding ? "note error" : "note" }, sentence);

function paths(concept) {
  const enter = (branch) => () => {
    setFilter({ branch });
    focusList();
  };
  const crumb = (branch) => el("button", { class: "link", click: enter(branch) }, sourceText(branch.name));
  const all = concept.parents.slice(0, 20).map((parent) => pathTo(concept, parent));
  // A path that another one passes through says nothing new.
  const longest = all.filter((path) => !all.some((other) => other.slice(0, -1).includes(path.at(-1))));
  const line = (path) => el("p", { class: "path" }, path.map(crumb));
  return all.length && section("Place in the hierarchy", (longest.length ? longest : all).map(line));
}

const earlierLine = (text) => text && el("p", { class: "earlier" }, "was ", text);

function wordingOf(row) {
  const { now } = row;
  const { kind, name } = stateOf(row);
  const [earlier, current] = translations(row);
  const changed = now.previousSource && now.previousSource !== row.source;
  const [oldSource, source] = changed ? diff(now.previousSource, row.source) : [null, row.source];
  return [
    el("h2", {}, `${ROLES[now.role]} · ${about.source}`),
    el("p", { class: "text" }, sourceText(now.targetOnly ? row.concept.name : source)),
    earlierLine(oldSource && sourceText(oldSource)),
    el(
      "h2",
      {},
      `Translation · ${about.target}`,
      el("span", { class: "state" }, el("span", { class: `mark ${kind}` }), name),
    ),
    el("p", { class: "text translation" }, current),
    earlierLine(earlier),
  ];
}

function warningsOn(row) {
  const { now, ledger, pending } = row;
  const live = now.retired ? [] : problems(row, now.text);
  // A live check says the same as this flag, and names the other concept.
  const sentences = flagsOf(row)
    .filter((flag) => flag !== "shared-label" || !live.length)
    .map((flag) => about.flags[flag]);
  if (!about.server && pending.length && pending.at(-1).seen !== ledger.text) {
    sentences.push(
      `Since you decided, the ledger's wording has become ${quoted(ledger.text)}. Decide again to confirm.`,
    );
  }
  return [...live, ...sentences.map((sentence) => ({ sentence }))].map(problemNote);
}

function alternativesOf(row) {
  const choice = ([text, origin], index) =>
    el(
      "button",
      { class: "choice", "data-choice": index, "aria-keyshortcuts": index + 1 },
      el("kbd", {}, `${index + 1}`),
      el(
        "span",
        {},
        targetText(text),
        problems(row, text)
          .slice(0, 1)
          .map(({ sentence }) => el("small", {}, sentence)),
      ),
      origin && el("span", { class: "tag" }, origin),
    );
  const choices = row.now.retired ? [] : choicesOf(row);
  return choices.length && section("Alternatives", choices.map(choice));
}

function factsOf({ now }) {
  const score = (value) => value?.toFixed(2).replace("-", "−");
  const facts = [
    [
      "Confidence",
      now.confidence !== null && el("span", { class: "confidence" }, confidenceMeter(now.confidence)),
    ],
    ["Reason", now.reason],
    [
      "Model score",
      score(now.modelScore),
      "The log-probability that the model gives the wording; 0 is the best.",
    ],
    [
      "Fusion score",
      score(now.fusionScore),
      "How near the wording is to the source in meaning; 1 is the best.",
    ],
    ["Without fusion", now.withoutFusion && targetText(now.withoutFusion), "Fusion changed the choice."],
    ["Rejected", now.rejected.some(Boolean) && now.rejected.map((text) => el("div", {}, targetText(text)))],
    ["Translated by", now.translator !== about.model && now.translator],
    ["Decided by", now.reviewer],
  ].filter(([, value]) => value);
  const entry = ([name, value, title]) => [el("dt", { title }, name), el("dd", {}, value)];
  const replaced = now.proposal && now.proposal !== now.text;
  return (
    facts.length &&
    section(replaced ? `Evidence for ${quoted(now.proposal)}` : "Evidence", el("dl", {}, facts.map(entry)))
  );
}

function otherLabels(row) {
  const others = labelsOf(row.concept).filter((label) => label.row !== row);
  const goTo = (other) => () => {
    selectRow(other);
    focusList();
  };
  // A synonym that only this browser knows has no row yet that could be rejected.
  const remove = (beside, text) => () => {
    const adds = ({ step }) => step.action === "add-synonym" && decisionsOf(step)[0].text === text;
    keeper.undo(beside.pending.find(adds).step);
    redraw();
    focusList();
  };
  const line = ({ role, text, row: other, beside }) =>
    el(
      "li",
      {},
      el(
        "span",
        { class: `mark ${other ? stateOf(other).kind : "approved"}` },
        other && spoken(stateOf(other).name),
      ),
      other ? el("button", { class: "link", click: goTo(other) }, targetText(text)) : targetText(text),
      beside &&
        !about.server &&
        el("button", { class: "link remove", click: remove(beside, text) }, "Remove"),
      role !== "synonym" && el("span", { class: "tag" }, role),
      other && !other.now.targetOnly && el("small", {}, sourceText(other.source)),
    );
  return others.length && section("Other labels of the concept", el("ul", {}, others.slice(0, 50).map(line)));
}

// What lies below a concept often settles its sense.
function narrowerOf({ children }) {
  const names = children.slice(0, 12).map(({ name }) => sourceText(name));
  if (children.length > names.length) names.push(`${children.length - names.length} more`);
  return names.length && section("Narrower concepts", el("p", {}, joined(names, " · ")));
}

function identifier({ iri }) {
  const link = /^https?:\/\//.test(iri) && el("a", { href: iri, target: "_blank", rel: "noreferrer" }, iri);
  return el("p", { class: "iri" }, link || iri);
}

function evidenceOf(row) {
  const paragraph = (text, lang) => el("p", { class: "prose", dir: "auto", lang }, text);
  const { notes } = row.concept;
  return [
    warningsOn(row),
    row.now.comment && section("Comment", paragraph(row.now.comment)),
    alternativesOf(row),
    notes.length &&
      section(
        "Definition",
        notes.map((note) => paragraph(note, about.source)),
      ),
    paths(row.concept),
    factsOf(row),
    otherLabels(row),
    narrowerOf(row.concept),
    identifier(row.concept),
  ];
}

let detailed = null;

onRedraw(() => {
  const row = selected();
  fill(byId("wording"), row && wordingOf(row));
  fill(byId("evidence"), row && evidenceOf(row));
  if (detailed !== row) byId("wording").parentNode.scrollTop = 0;
  detailed = row;
  for (const button of byId("actions").children) {
    button.disabled = !row || row.now.retired || (button.dataset.command === "reopen" && isOpen(row));
  }
});
