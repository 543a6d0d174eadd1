// A list of equally tall items, of which only those in view exist in the document.

import { el, fill } from "./dom.js";

const TALLEST = 8e6; // pixels; browsers cut off taller elements, so longer lists scroll faster instead
const MARGIN = 4;

export class VirtualList {
  #node;
  #draw;
  #canvas = el("div", { role: "none" });
  #count = 0;
  #cursor = 0;

  // `draw(index)` makes an item with an id. `pick(index, event)` hears about clicks.
  constructor(node, draw, pick) {
    this.#node = node;
    this.#draw = (index) => {
      const item = draw(index);
      item.addEventListener("click", (event) => pick(index, event));
      return item;
    };
    node.append(this.#canvas);
    node.addEventListener("scroll", () => this.#paint(), { passive: true });
    new ResizeObserver(() => this.#paint()).observe(node);
  }

  get pageLength() {
    return Math.max(1, Math.floor(this.#node.clientHeight / this.#itemHeight) - 1);
  }

  get #itemHeight() {
    return parseFloat(getComputedStyle(this.#node).getPropertyValue("--item-height"));
  }

  get #speed() {
    const total = this.#count * this.#itemHeight;
    return total > TALLEST ? (total - this.#node.clientHeight) / (TALLEST - this.#node.clientHeight) : 1;
  }

  show(count, cursor, reveal) {
    this.#count = count;
    this.#cursor = cursor;
    const height = this.#itemHeight;
    this.#canvas.style.height = `${Math.min(count * height, TALLEST)}px`;
    if (reveal) {
      const latest = (cursor - 1) * height;
      const earliest = (cursor + 3) * height - this.#node.clientHeight;
      const offset = this.#node.scrollTop * this.#speed;
      this.#node.scrollTop = Math.min(Math.max(offset, earliest), latest) / this.#speed;
    }
    this.#paint();
  }

  #paint() {
    const { scrollTop, clientHeight } = this.#node;
    const [height, offset] = [this.#itemHeight, scrollTop * this.#speed];
    const first = Math.max(0, Math.floor(offset / height) - MARGIN);
    const end = Math.min(this.#count, Math.ceil((offset + clientHeight) / height) + MARGIN);
    const items = [];
    const add = (index, top) => {
      const item = this.#draw(index);
      item.style.top = `${top}px`;
      item.classList.toggle("current", index === this.#cursor);
      if (index === this.#cursor) this.#node.setAttribute("aria-activedescendant", item.id);
      items.push(item);
    };
    this.#node.removeAttribute("aria-activedescendant");
    // A screen reader's focus rests on the current item, so it must exist even when it is out of sight.
    if (this.#count && (this.#cursor < first || this.#cursor >= end)) add(this.#cursor, -2 * height);
    for (let index = first; index < end; index++) add(index, scrollTop + index * height - offset);
    fill(this.#canvas, items);
  }
}
