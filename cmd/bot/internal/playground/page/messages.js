// The channel: messages as the server drew them, their controls and their clocks.
import { byId, element } from "./dom.js";
import { locale, perform } from "./session.js";

const log = byId("messages");
/** @type {Set<string>} */
const dismissed = new Set();

/** @param {{id: string, html?: string}[]} entries every message, with its HTML if that has changed */
export function draw(entries) {
  const stale = new Map([...log.children].map((node) => [node.dataset.id, node]));
  let previous = null;
  let added = false;
  for (const { id, html } of entries.filter((entry) => !dismissed.has(entry.id))) {
    let node = stale.get(id);
    stale.delete(id);
    if (html) {
      const old = node;
      const focused = old?.contains(document.activeElement);
      node = element("template", { innerHTML: html }).content.firstElementChild;
      for (const embed of node.querySelectorAll("[data-color]")) embed.style.borderColor = embed.dataset.color;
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
}

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const formats = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
};
const units = Object.entries({ year: 31536000, month: 2592000, day: 86400, hour: 3600, minute: 60, second: 1 });

/** @param {Date} date */
function relative(date) {
  const seconds = (date - Date.now()) / 1000;
  const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size) ?? units.at(-1);
  return new Intl.RelativeTimeFormat(locale()).format(Math.round(seconds / size), unit);
}

/** Words the timestamps that a selector matches. */
export function tick(selector = "time") {
  for (const time of log.querySelectorAll(selector)) {
    const { unix, style } = time.dataset;
    const date = new Date(unix * 1000);
    const text = style === "R" ? relative(date) : date.toLocaleString(locale(), formats[style]);
    time.ariaLive = "off"; // a screen reader would count down aloud
    if (time.textContent !== text) time.textContent = text;
  }
}
setInterval(() => tick("time[data-style=R]"), 1000);

log.addEventListener("click", async (event) => {
  const { target } = event;
  const message = target.closest("article");
  const link = target.closest('a[href^="https://discord.com/channels/"]');
  if (link) {
    event.preventDefault(); // the message it names is here, not in Discord
    [...log.children].find((node) => link.href.endsWith(`/${node.dataset.id}`))?.focus();
  } else if (target.matches(".dismiss")) {
    dismissed.add(message.dataset.id);
    message.remove();
  } else if (target.matches("button:not([aria-busy])")) {
    target.ariaBusy = "true";
    await perform({ kind: "press", message: message.dataset.id, control: target.name });
    target.ariaBusy = null;
  }
});

log.addEventListener("change", async ({ target }) => {
  const values = [...target.selectedOptions].map((option) => option.value).filter(Boolean);
  await perform({ kind: "pick", message: target.closest("article").dataset.id, control: target.name, values });
  if (!target.multiple) target.selectedIndex = Math.max(0, [...target.options].findIndex((option) => option.defaultSelected));
});
