// The room's messages, as the server drew them.
import { byId, element } from "./dom.js";
import { state } from "./state.js";
import { tick } from "./time.js";

const log = byId("messages");
/** @type {string|undefined} */
let wanted;

/** @param {string|undefined} id a message to bring into view at the next drawing */
export function reveal(id) {
  wanted = id;
}

/** @param {{id: string, html?: string}[]} entries every message, with its HTML if that has changed */
export function draw(entries) {
  const stale = new Map([...log.children].map((node) => [node.dataset.id, node]));
  let previous = null;
  let added = false;
  for (const { id, html } of entries.filter((entry) => !state.dismissed.includes(entry.id))) {
    let node = stale.get(id);
    stale.delete(id);
    if (html) {
      const old = node;
      const focused = old?.contains(document.activeElement);
      node = element("template", { innerHTML: html }).content.firstElementChild;
      node.querySelectorAll(".text, .row").forEach(sizeEmoji);
      if (old) old.replaceWith(node);
      else if (previous) previous.after(node);
      else log.prepend(node);
      if (focused) node.focus({ preventScroll: true });
      added ||= !old;
    }
    previous = node;
  }
  stale.forEach((node) => node.remove());
  tick();
  if (added) byId("channel").scrollTop = 0; // the channel scrolls from its end
  log.querySelector(`[data-id="${wanted}"]`)?.focus();
  wanted = undefined;
}

/**
 * Gives each emoji a box, since Discord draws them at one size whatever the font. Those in code stay text.
 * @param {Element} parent
 */
function sizeEmoji(parent) {
  for (const child of [...parent.childNodes]) {
    if (child instanceof Text) {
      const parts = child.data.split(/(\p{RGI_Emoji}|\p{Regional_Indicator})/v);
      child.replaceWith(...parts.map((part, i) => (i % 2 ? element("span", { className: "emoji" }, part) : part)));
    } else if (!child.matches("code, .emoji")) {
      sizeEmoji(child);
    }
  }
}
