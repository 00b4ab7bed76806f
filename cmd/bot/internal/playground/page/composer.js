// The slash-command picker, built from what the bot registered.
import { combobox } from "./combobox.js";
import { byId, element, report, valuesOf } from "./dom.js";
import { ask, perform, tap } from "./session.js";
import { locale } from "./state.js";

/**
 * @typedef {import("./session.js").Choice} Choice
 * @typedef {{type: number, name: string, description: string, name_localizations?: Record<string, string>,
 *   description_localizations?: Record<string, string>, options?: Option[], choices?: Choice[], required?: boolean,
 *   autocomplete?: boolean, min_value?: number, max_value?: number, min_length?: number, max_length?: number}} Option
 * @typedef {Option & {path: string}} Command a command that can be run, with its full name
 */

const Type = { GROUP: 2, INTEGER: 4, BOOLEAN: 5, USER: 6, NUMBER: 10 };
/** @type {{id: string, name: string}[]} */
const members = JSON.parse(byId("members").textContent);
const [line, prompt, options] = ["line", "prompt", "options"].map(byId);
/** @type {Command[]} */
let commands = [];

/** @param {Option[]} registered */
export function offer(registered) {
  commands = flatten(registered, "");
  prompt.hidden = !commands.length;
  for (const button of byId("suggestions").children) button.hidden = !commands.some(({ path }) => path === button.dataset.command);
}

/** @type {(nodes: Option[], prefix: string) => Command[]} */
const flatten = (nodes, prefix) => nodes.flatMap((node) => {
  const path = prefix + node.name;
  return node.options?.[0]?.type <= Type.GROUP ? flatten(node.options, `${path} `) : [{ options: [], ...node, path }];
});

/** @type {(worded: Option|Choice, part: "name"|"description") => string} */
const localized = (worded, part) => worded[`${part}_localizations`]?.[locale()] ?? worded[part];

const typed = () => line.value.trim().replace(/^\//, "");
const matching = () => commands.filter((command) => command.path.includes(typed().toLowerCase()));
const filled = () => Object.fromEntries(Object.entries(valuesOf(options)).filter(([, value]) => value));

/** @type {(option: Option) => Choice[]|undefined} */
function choicesOf(option) {
  if (option.type === Type.USER) return members.map(({ id, name }) => ({ name: `@${name}`, value: id }));
  if (option.type === Type.BOOLEAN) return [{ name: "True", value: "true" }, { name: "False", value: "false" }];
  return option.choices;
}

/** @type {(command: Command, option: Option) => HTMLInputElement|HTMLSelectElement} */
function control(command, option) {
  const choices = choicesOf(option);
  if (choices) {
    return element("select", {}, new Option("—", ""), ...choices.map((c) => new Option(localized(c, "name"), c.value)));
  }
  const input = element("input", { autocomplete: "off", autocapitalize: "off", spellcheck: false });
  if (option.type === Type.INTEGER || option.type === Type.NUMBER) {
    const step = option.type === Type.INTEGER ? "1" : "any";
    Object.assign(input, { type: "number", step, min: option.min_value ?? "", max: option.max_value ?? "" });
  }
  if (option.min_length) input.minLength = option.min_length;
  if (option.max_length) input.maxLength = option.max_length;
  if (option.autocomplete) {
    combobox(input, async () => {
      const act = { kind: "autocomplete", command: command.path, focused: option.name, args: filled() };
      const { choices = [] } = await ask(act).catch(() => ({})); // one can type on without them
      return choices.map((c) => ({ label: localized(c, "name"), choose: () => (input.value = c.value) }));
    });
  }
  return input;
}

/** @type {(command: Command, args: Record<string, string>) => Promise<boolean>} */
const run = (command, args) => perform({ kind: "command", command: command.path, args });

/**
 * Asks for a command's options. One that has none is written out, ready to be sent.
 * @param {Command} command
 */
function choose(command) {
  report();
  line.value = command.options.length ? "" : `/${command.path}`;
  if (!command.options.length) return;
  byId("command").textContent = `/${command.path}`;
  byId("purpose").textContent = localized(command, "description");
  byId("fields").replaceChildren(...command.options.map((option) =>
    element("label", { className: "field" },
      element("b", {}, localized(option, "name"), option.required ? " (required)" : ""),
      Object.assign(control(command, option), { name: option.name, required: option.required }),
      element("small", {}, localized(option, "description")))));
  options.onsubmit = async (event) => {
    event.preventDefault();
    if (await run(command, filled())) options.reset();
  };
  options.hidden = false;
  options.elements[0].focus();
}

/**
 * Reads options typed as in Discord, "name:value name:value". The first one's name may be left out.
 * @type {(command: Command, text: string) => Record<string, string>}
 */
function parse(command, text) {
  if (!text) return {};
  const names = command.options.map((option) => option.name);
  const [first, ...named] = text.split(new RegExp(` (${names.join("|")}):`));
  const given = [names[0], first, ...named];
  const args = {};
  for (let i = 0; i < given.length; i += 2) {
    const value = given[i + 1].trim();
    const choices = choicesOf(command.options[names.indexOf(given[i])]) ?? [];
    const choice = choices.find((c) => [value, `@${value}`].some((v) => v.toLowerCase() === localized(c, "name").toLowerCase()));
    if (value) args[given[i]] = String(choice?.value ?? value);
  }
  return args;
}

combobox(line, () => matching().map((command) =>
  ({ label: `/${command.path}`, detail: localized(command, "description"), choose: () => choose(command) })));

prompt.addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = typed();
  const whole = commands.find(({ path, options }) =>
    text === path ? !options.some((option) => option.required) : options.length && text.startsWith(`${path} `));
  if (whole) {
    line.value = "";
    if (!await run(whole, parse(whole, text.slice(whole.path.length)))) line.value ||= `/${text}`;
  } else if (!text) {
    line.focus();
  } else if (commands.some(({ path }) => path === text)) {
    choose(commands.find(({ path }) => path === text));
  } else if (matching().length) {
    report("That command is not finished. Pick one from the list.");
    line.focus();
    line.click(); // opens the list again
  } else {
    report("There is no such command. Type / to see them all.");
  }
});
options.addEventListener("reset", () => (options.hidden = true));
options.addEventListener("keydown", (event) => event.key === "Escape" && options.reset());

byId("suggestions").addEventListener("click", ({ target }) => {
  const { command, args } = target.closest("button")?.dataset ?? {};
  if (command) tap({ kind: "command", command, args: Object.fromEntries(new URLSearchParams(args)) });
});
// As in Discord, a command that a message mentions is made ready, not sent.
byId("messages").addEventListener("click", ({ target }) => {
  const command = commands.find(({ path }) => path === target.dataset.command);
  if (command) choose(command);
});
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input:not([type=radio]), textarea")) line.focus();
});
