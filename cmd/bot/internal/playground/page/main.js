// Follows the channel as the chosen user.
import { offer } from "./composer.js";
import { byId, report } from "./dom.js";
import { draw, tick } from "./messages.js";
import { identity, locale, user } from "./session.js";

/** @type {Map<string, string>} */
const locales = new Map();
/** @type {EventSource|undefined} */
let events;

function follow() {
  events?.close();
  if (document.hidden) return; // a browser allows only a few streams to one host
  byId("messages").ariaBusy = "true";
  events = new EventSource(`/events?${identity()}`);
  events.onopen = () => report();
  events.onerror = () => report("The demo is not answering. Is it still running?");
  events.onmessage = ({ data }) => {
    const { commands = [], messages = [] } = JSON.parse(data);
    offer(commands);
    draw(messages);
    byId("messages").ariaBusy = "false";
  };
}

byId("users").addEventListener("change", () => {
  byId("locale").value = locales.get(user()) ?? "en-US";
  byId("options").reset();
  follow();
});
byId("locale").addEventListener("change", () => {
  locales.set(user(), locale());
  tick();
});
document.addEventListener("visibilitychange", follow);
follow();
