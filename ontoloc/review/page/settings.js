// Personal settings, which hold for every report in this browser.

import { byId } from "./dom.js";

function remember(id, property, fallback, apply = () => {}) {
  const [control, key] = [byId(id), `ontoloc-setting:${id}`];
  const quietly = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null; // without storage, a setting lasts until the page is closed
    }
  };
  control[property] = quietly((storage) => JSON.parse(storage.getItem(key))) ?? fallback;
  apply(control[property]);
  control.addEventListener("input", () => {
    apply(control[property]);
    quietly((storage) => storage.setItem(key, JSON.stringify(control[property])));
  });
  return () => control[property];
}

export const reviewerName = remember("reviewer", "value", "");

export const letterKeysOn = remember("letter-keys", "checked", true);

remember("theme", "value", "light dark", (scheme) => (document.documentElement.style.colorScheme = scheme));
