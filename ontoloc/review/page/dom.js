// Building the page. Strings only ever become text nodes, never markup.

export const byId = (id) => document.getElementById(id);

export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  return fill(node, children);
}

// Replaces the children. Lists are flattened and falsy ones left out, so that `condition && child` works.
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

// A screen reader repeats a live region whenever it is written to, even with the same words.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// A user's text, isolated so that its direction cannot disturb its neighbours.
export const phrase = (lang, ...children) => el("bdi", { lang }, children);

export const joined = (parts, separator) =>
  parts.flatMap((part, index) => (index ? [separator, part] : [part]));

export const quoted = (text) => `“\u2068${text}\u2069”`;

export const spoken = (text) => el("span", { class: "spoken" }, text);

export const keycap = (key) => el("kbd", { "aria-hidden": "true" }, key);

export const number = new Intl.NumberFormat("en").format;

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export const percent = (share) => `${Math.floor(share * 100 + 1e-9)}%`;

export function meter(share, kind) {
  const bar = el("span", { class: kind });
  bar.style.width = `${share * 100}%`;
  return el("span", { class: "meter", "aria-hidden": "true" }, bar);
}

export function announce(text, kind = "") {
  byId("message").textContent = text;
  byId("message").className = kind;
}

// Something that stays in view until it is mended or dismissed. Without content, the alert is taken down.
export function raise(name, ...content) {
  const old = byId(`alert-${name}`);
  const alert = el("p", { id: `alert-${name}`, class: "alert" }, content);
  if (old?.textContent === alert.textContent) return;
  old?.remove();
  if (content.length) byId("alerts").append(alert);
}

const painters = [];

export const onRedraw = (painter) => painters.push(painter);

export function redraw() {
  for (const painter of painters) painter();
}
