// The choice of user, room and language, with a badge wherever a ping is unread.
import { byId, element } from "./dom.js";
import { doors, locale, room, state, update } from "./state.js";

/** @typedef {{user: string, room: string, message: string}} Ping */

/** Shows the state in the bar. */
export function showPlace() {
  byId("users").querySelector(`[value="${state.user}"]`).checked = true;
  byId("locale").value = locale();
  byId("title").textContent = room().title;
  const listed = String(doors[state.user].map(({ id, title }) => id + title));
  if (byId("rooms").dataset.listed !== listed) {
    byId("rooms").dataset.listed = listed;
    byId("rooms").replaceChildren(...doors[state.user].map(({ id, title, thread }) =>
      element("label", { className: thread ? "thread" : "" }, element("input", { type: "radio", name: "room", value: id }), title)));
  }
  const open = byId("rooms").querySelector(`[value="${state.room}"]`);
  if (!open.checked) {
    open.checked = true;
    open.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

/**
 * Marks the open room as read, and counts the pings elsewhere.
 * @param {Ping[]} pings
 * @param {string} last the id of the open room's last message
 */
export function showPings(pings, last) {
  update({ read: { ...state.read, [`${state.user}/${state.room}`]: last } });
  // Ids have one length and grow with time, so they compare as text.
  const unread = pings.filter((ping) => ping.message > (state.read[`${ping.user}/${ping.room}`] ?? ""));
  badge("users", (id) => unread.filter((ping) => ping.user === id));
  badge("rooms", (id) => unread.filter((ping) => ping.user === state.user && ping.room === id));
}

/** @type {(list: string, pingsOf: (id: string) => Ping[]) => void} */
function badge(list, pingsOf) {
  for (const input of byId(list).querySelectorAll("input")) {
    input.parentElement.dataset.pings = String(pingsOf(input.value).length);
  }
}

/** @param {Partial<import("./state.js").State>} change of user or room */
export function go(change) {
  update(change);
  document.dispatchEvent(new Event("moved"));
}

byId("users").addEventListener("change", ({ target }) => go({ user: target.value }));
byId("rooms").addEventListener("change", ({ target }) => go({ room: target.value }));
