// The list of completions above the composer, shared by all its text fields.
import { byId, element } from "./dom.js";

/** @typedef {{label: string, detail?: string, choose: () => void}} Item */

const list = byId("list");
list.addEventListener("mousedown", (event) => event.preventDefault()); // the field keeps the focus

/**
 * Offers completions while input has the focus.
 * @param {HTMLInputElement} input
 * @param {() => Item[]|Promise<Item[]>} complete
 */
export function combobox(input, complete) {
  /** @type {Item[]} */
  let items = [];
  let active = -1;
  let asked = 0; // an answer to any earlier question is stale

  /** @param {Item[]} found */
  function show(found) {
    asked++;
    items = found;
    list.replaceChildren(...items.map((item, i) =>
      element("li", { id: `item-${i}`, role: "option", onclick: () => choose(item) },
        element("b", {}, item.label), " ", element("span", {}, item.detail ?? ""))));
    list.hidden = !items.length;
    input.ariaExpanded = String(!list.hidden);
    activate(-1);
  }

  /** @param {number} index */
  function activate(index) {
    active = index;
    [...list.children].forEach((row, i) => (row.ariaSelected = String(i === active)));
    input.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
    list.children[active]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Item} item */
  function choose(item) {
    show([]);
    item.choose();
  }

  async function refresh() {
    const question = ++asked;
    const found = await complete();
    if (question === asked) show(found);
  }

  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false" });
  input.setAttribute("aria-controls", list.id);
  for (const type of ["input", "focus", "click"]) input.addEventListener(type, refresh);
  input.addEventListener("blur", () => show([]));
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && active < 0) show([]);
    if (!items.length) return;
    switch (event.key) {
      case "ArrowDown": activate((active + 1) % items.length); break;
      case "ArrowUp": activate((active > 0 ? active : items.length) - 1); break;
      case "Enter": choose(items[active]); break;
      case "Escape": show([]); break;
      default: return;
    }
    event.preventDefault();
    event.stopPropagation();
  });
}
