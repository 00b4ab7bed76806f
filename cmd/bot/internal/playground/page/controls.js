// What a tap in a message does.
import { byId } from "./dom.js";
import { openMenu } from "./menu.js";
import { reveal } from "./messages.js";
import { go } from "./places.js";
import { tap, waiting } from "./session.js";
import { state, update } from "./state.js";

const [log, viewer] = ["messages", "viewer"].map(byId);

/** @param {HTMLButtonElement} control */
function use(control) {
  const act = { message: control.closest("article").dataset.id, control: control.name };
  if (!control.matches(".menu")) tap({ kind: "press", ...act });
  else if (!waiting()) openMenu(control, (value) => tap({ kind: "pick", ...act, value }));
}

log.addEventListener("click", (event) => {
  const target = event.target.closest("a, button");
  if (!target) return;
  if (target.matches('[href^="https://discord.com/channels/"]')) {
    event.preventDefault(); // what it names is here, not in Discord
    const [room, message] = target.pathname.split("/").slice(3);
    reveal(message);
    go({ room });
  } else if (target.matches(".dismiss")) {
    const message = target.closest("article");
    update({ dismissed: [...state.dismissed, message.dataset.id] });
    message.remove();
  } else if (target.matches(".picture")) {
    viewer.querySelector("div").replaceChildren(target.firstElementChild.cloneNode());
    viewer.showModal();
  } else if (target.matches(".row button")) {
    use(target);
  }
});

log.addEventListener("keydown", (event) => {
  if (!event.target.matches(".menu") || !["ArrowDown", "ArrowUp"].includes(event.key)) return;
  event.preventDefault();
  use(event.target);
});

viewer.addEventListener("click", ({ target }) => (target.matches("img") ? target.classList.toggle("whole") : viewer.close()));
