// Where decisions go: to the server that sent the page, or else into the browser's storage.

import { about } from "./data.js";
import { byId, onRedraw, setText } from "./dom.js";
import { offline } from "./offline.js";
import { served } from "./served.js";
import { stepId } from "./steps.js";

export const keeper = about.server ? served : offline;

export function targetOf(row, text = row.now.text, seen = keeper.seen(row)) {
  return [
    row.concept.iri,
    row.property,
    row.source,
    seen.text,
    seen.state,
    ...(text === seen.text ? [] : [text]),
  ];
}

export const decide = (action, targets, more) => keeper.keep({ id: stepId(), action, targets, ...more });

export const keepTerm = (term) => keeper.keep({ id: stepId(), term, targets: [] });

onRedraw(() => {
  const [kind, text] = keeper.status();
  byId("saving").className = kind;
  setText(byId("saving"), text);
  byId("undo").disabled = !keeper.lastStep();
  byId("open-download").hidden = Boolean(about.server) && !(kind === "failed" && keeper.atRisk());
});

addEventListener("beforeunload", (event) => {
  if (keeper.atRisk()) event.preventDefault();
});
