/** @param {string} id */
export const byId = (id) => document.getElementById(id);

/**
 * Makes an element. Strings among the children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node|string)} children
 */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/**
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>}
 */
export const valuesOf = (form) => Object.fromEntries(new FormData(form));

/** Shows what went wrong; no text clears it. */
export function report(text = "") {
  byId("problem").textContent = text;
}
