// The sheet in which a message's menu opens. A browser's own menu would pick an option at an arrow key.
import { byId } from "./dom.js";

const [sheet, choices] = ["sheet", "choices"].map(byId);

/**
 * Opens a menu, and hands on what is picked in it, if anything.
 * @param {HTMLButtonElement} menu followed by a template of its options
 * @param {(value: string) => void} pick
 */
export function openMenu(menu, pick) {
  byId("sheet-title").textContent = menu.dataset.title;
  choices.replaceChildren(menu.nextElementSibling.content.cloneNode(true));
  choices.onclick = ({ target }) => {
    const option = target.closest("button");
    if (!option) return;
    sheet.close();
    pick(option.value);
  };
  sheet.showModal();
  choices.firstElementChild.focus();
}

choices.addEventListener("keydown", (event) => {
  const next = { ArrowDown: event.target.nextElementSibling, ArrowUp: event.target.previousElementSibling }[event.key];
  if (!next) return;
  event.preventDefault();
  next.focus();
});
sheet.addEventListener("click", ({ target }) => target.matches("#sheet, [type=reset]") && sheet.close());
