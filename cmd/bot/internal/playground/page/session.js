// What the person at the page sends to the bot.
import { byId, element, report, valuesOf } from "./dom.js";
import { identity } from "./state.js";

/**
 * @typedef {{name: string, name_localizations?: Record<string, string>, value: string}} Choice
 * @typedef {{custom_id: string, label: string, style: number, value?: string, placeholder?: string,
 *   required?: boolean, max_length?: number}} Input
 * @typedef {{title: string, inputs: Input[]}} Form
 * @typedef {{form?: Form, choices?: Choice[]}} Outcome
 * @typedef {{kind: "command"|"autocomplete"|"press"|"pick"|"submit", command?: string, focused?: string,
 *   args?: Record<string, string>, message?: string, control?: string, value?: string, form?: Form}} Act
 */

/**
 * @param {Act} act
 * @returns {Promise<Outcome>}
 */
export async function ask(act) {
  const response = await fetch(`/act?${identity()}`, { method: "POST", body: JSON.stringify(act) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * Acts, and shows the form or the failure that comes of it.
 * @param {Act} act
 * @returns {Promise<boolean>} whether the bot answered
 */
export async function perform(act) {
  report();
  try {
    const { form } = await ask(act);
    if (form) open(form);
    return true;
  } catch (error) {
    report(`That did not work: ${error.message}`);
    return false;
  }
}

// The bot here answers faster than a finger lifts, so a double tap would land on the next board.
const ROUND_TRIP_MS = 350;

export const waiting = () => document.body.classList.contains("waiting");

/**
 * Performs what a control does, unless the last one is still waiting for its answer.
 * @param {Act} act
 */
export async function tap(act) {
  if (waiting()) return;
  document.body.classList.add("waiting");
  await Promise.all([perform(act), new Promise((resolve) => setTimeout(resolve, ROUND_TRIP_MS))]);
  document.body.classList.remove("waiting");
}

const PARAGRAPH = 2;

/** @param {Form} form */
function open(form) {
  const dialog = byId("dialog");
  byId("dialog-title").textContent = form.title;
  byId("inputs").replaceChildren(...form.inputs.map((input) =>
    element("label", { className: "field" }, element("b", {}, input.label),
      element(input.style === PARAGRAPH ? "textarea" : "input", {
        name: input.custom_id,
        value: input.value ?? "",
        placeholder: input.placeholder ?? "",
        required: input.required ?? true,
        maxLength: input.max_length ?? 4000,
        autocomplete: "off",
      }))));
  dialog.onreset = () => dialog.close();
  dialog.onsubmit = (event) => void perform({ kind: "submit", form, args: valuesOf(event.target) });
  dialog.showModal();
  dialog.querySelector("input, textarea").focus(); // else a form that scrolls takes the focus itself
}
