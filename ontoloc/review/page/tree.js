// The tree of branches. It lists concepts that have others below them; choosing one filters the labels.

import { isOpen, rows } from "./data.js";
import { byId, el, number, onRedraw, spoken } from "./dom.js";
import { branchOf, byName, topConcepts } from "./hierarchy.js";
import { focusList } from "./list.js";
import { setFilter, view } from "./view.js";
import { VirtualList } from "./virtual.js";
import { sourceText } from "./wording.js";

const branches = new Map();
let nodesMade = 0;
let treeCursor = 0;

const forks = (members) => members.filter((concept) => concept.children.length);

function nodesOf(members, level) {
  const sorted = forks(members).sort(byName);
  return sorted.map((concept, at) => ({ id: ++nodesMade, concept, level, place: at + 1, of: sorted.length }));
}

// The nodes in view, in reading order. The first stands for the whole vocabulary.
let nodes = [{ id: 0, concept: null, level: 1 }, ...nodesOf(topConcepts(), 1)];

const canOpen = ({ concept }) => concept?.children.some((child) => child.children.length);

function openRowsIn(concept) {
  if (!concept) return rows.filter(isOpen).length;
  if (!branches.has(concept)) branches.set(concept, branchOf(concept));
  let open = 0;
  for (const member of branches.get(concept)) for (const row of member.rows) open += isOpen(row);
  return open;
}

function toggleNode(index) {
  const node = nodes[index];
  let end = index + 1;
  while (nodes[end]?.level > node.level) end++;
  node.open = !node.open;
  const below = node.open ? nodesOf(node.concept.children, node.level + 1) : [];
  nodes = nodes.slice(0, index + 1).concat(below, nodes.slice(end));
}

function drawNode(index) {
  const node = nodes[index];
  const open = openRowsIn(node.concept);
  const attributes = {
    id: `branch-${node.id}`,
    class: "branch",
    role: "treeitem",
    title: node.concept?.name,
    "aria-level": node.level,
    "aria-posinset": node.place,
    "aria-setsize": node.of,
    "aria-selected": node.concept === view.filter.branch,
    "aria-expanded": canOpen(node) ? Boolean(node.open) : undefined,
  };
  const item = el(
    "div",
    attributes,
    el("span", { class: "twisty" }),
    el("span", { class: "name" }, node.concept ? sourceText(node.concept.name) : "Everything"),
    el("span", { class: "count" }, number(open), spoken(" to review")),
  );
  item.style.setProperty("--level", node.level - 1);
  return item;
}

function chooseBranch() {
  setFilter({ branch: nodes[treeCursor].concept });
  focusList();
}

function clickNode(index, event) {
  treeCursor = index;
  const onTwisty = event.target.classList.contains("twisty");
  if (canOpen(nodes[index]) && (onTwisty || !nodes[index].open)) toggleNode(index);
  if (onTwisty) showTree(false);
  else chooseBranch();
}

const tree = new VirtualList(byId("tree"), drawNode, clickNode);

const showTree = (reveal) => tree.show(nodes.length, treeCursor, reveal);

// Each gives the node to go to.
const TREE_KEYS = {
  ArrowDown: () => treeCursor + 1,
  ArrowUp: () => treeCursor - 1,
  PageDown: () => treeCursor + tree.pageLength,
  PageUp: () => treeCursor - tree.pageLength,
  Home: () => 0,
  End: () => nodes.length - 1,
  ArrowRight(node) {
    if (node.open) return treeCursor + 1;
    if (canOpen(node)) toggleNode(treeCursor);
    return treeCursor;
  },
  ArrowLeft(node) {
    if (node.open) toggleNode(treeCursor);
    else if (node.level > 1)
      return nodes.findLastIndex((above, at) => at < treeCursor && above.level < node.level);
    return treeCursor;
  },
  Enter() {
    chooseBranch();
    return treeCursor;
  },
};

// A letter goes to the next branch that starts with it.
function nextStartingWith(letter) {
  const starts = ({ concept }) => concept?.name.toLowerCase().startsWith(letter.toLowerCase());
  const later = nodes.findIndex((node, at) => at > treeCursor && starts(node));
  return [later, nodes.findIndex(starts), treeCursor].find((index) => index >= 0);
}

byId("tree").addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const index = /^[\p{L}\p{N}]$/u.test(event.key)
    ? nextStartingWith(event.key)
    : TREE_KEYS[event.key]?.(nodes[treeCursor]);
  if (index === undefined) return;
  event.preventDefault();
  treeCursor = Math.max(0, Math.min(index, nodes.length - 1));
  showTree(true);
});

onRedraw(() => showTree(false));
