// A scheme's labels, each under a digit. More than nine are narrowed by typing.
import { el, fill } from "../dom.js";

const SHOWN = 40;
const wordsOf = (name) => name.toLowerCase().split(/[^\p{L}\p{N}]+/u).filter(Boolean);

// Lower is better. "npd", "neg dec" and "decr" all find "Negotiate price decrease".
function rank(name, typed) {
  const [lower, words] = [name.toLowerCase(), wordsOf(name)];
  const initials = words.map((word) => [...word][0]).join("");
  const parts = wordsOf(typed);
  return [
    lower === typed,
    words.length > 1 && initials === typed,
    lower.startsWith(typed),
    initials.startsWith(typed),
    parts.length > 0 && parts.every((part) => words.some((word) => word.startsWith(part))),
    lower.includes(typed),
  ].indexOf(true);
}

function narrow(options, typed) {
  const ranked = options.map((option) => [rank(option.name, typed), option]);
  return ranked.filter(([place]) => place >= 0).sort((a, b) => a[0] - b[0]).map(([, option]) => option);
}

const shortcuts = new WeakMap();

// The fewest letters that bring this label to the top.
function shortcut(name, options) {
  const initials = wordsOf(name).map((word) => [...word][0]);
  const tries = [1, 2, 3].flatMap((length) => [initials, [...name.toLowerCase()]].map((letters) => letters.slice(0, length).join("")));
  return tries.find((typed) => /^\p{L}+$/u.test(typed) && narrow(options, typed)[0].name === name);
}

export const hints = (...pairs) =>
  el("p", { class: "key-hints" }, pairs.filter(Boolean).map(([key, words]) => el("span", {}, el("kbd", {}, key), ` ${words}`)));

export class Picker {
  // `picked(name, more)`: `more` is true when Shift was held. `isOn(name)` marks the chosen ones.
  constructor(scheme, { picked, isOn = () => false, many = false }) {
    Object.assign(this, { options: scheme.options, picked, isOn, many });
    this.scale = scheme.type === "ordinal";
    const short = this.scale ? this.options.every(({ name }) => /^\d$/.test(name)) : this.options.length <= 9;
    this.input = short ? null : this.searchBox();
    this.highlight = 0;
    this.list = el("div", { class: short ? "options" : "options long" });
    this.element = el("div", {}, this.input, this.list);
    this.render();
  }

  searchBox() {
    const narrowed = () => {
      this.highlight = 0;
      this.render();
    };
    const placeholder = this.scale ? "Type the rating" : "Type its letters, then Enter";
    return el("input", { type: "text", class: "type-ahead", "aria-label": "Find a label", placeholder, autocomplete: "off", spellcheck: "false", input: narrowed });
  }

  get typed() {
    return this.input?.value.trim().toLowerCase() ?? "";
  }

  matches() {
    return this.typed ? narrow(this.options, this.typed) : this.options;
  }

  hintFor(option) {
    if (this.typed || this.scale || this.options.length > SHOWN) return null;
    if (!shortcuts.has(option)) shortcuts.set(option, shortcut(option.name, this.options));
    return shortcuts.get(option);
  }

  keyOf(option, index) {
    if (this.scale) return this.input ? null : option.name;
    return index < 9 ? String(index + 1) : null;
  }

  pick(option, more) {
    if (this.input) this.input.value = "";
    this.highlight = 0;
    this.picked(option.name, more);
  }

  // Returns true if the key was used.
  handleKey(event) {
    const found = this.matches();
    const shifted = this.many && event.shiftKey && /^Digit/.test(event.code);
    const digit = shifted ? event.code.at(-1) : event.key;
    const option = found.find((one, index) => this.keyOf(one, index) === digit);
    if (option) {
      // On a keyboard whose digits need Shift, Shift cannot also mean "and another".
      if (!event.repeat) this.pick(option, shifted && event.key !== digit);
      return true;
    }
    if (!this.typed) return false;
    if (event.key === "Enter" && found.length) this.pick(found[this.highlight], this.many && event.shiftKey);
    else if (event.key === "Escape") this.input.value = "";
    else if (event.key === "ArrowDown") this.highlight = Math.min(Math.min(SHOWN, found.length) - 1, this.highlight + 1);
    else if (event.key === "ArrowUp") this.highlight = Math.max(0, this.highlight - 1);
    else if (event.key !== "Enter") return false;
    this.render();
    return true;
  }

  render() {
    const found = this.matches();
    const row = (option, index) => {
      const lit = Boolean(this.typed) && index === this.highlight;
      const key = this.keyOf(option, index);
      const click = () => this.pick(option, this.many);
      return el(
        "button",
        { type: "button", class: lit ? "option lit" : "option", "aria-pressed": String(this.isOn(option.name)), title: option.definition, click },
        key ? el("kbd", {}, key) : el("span", { class: "shortcut" }, this.hintFor(option)),
        el(
          "span",
          {},
          !(this.scale && key && option.definition) && el("strong", {}, option.name, " "),
          el("span", { class: "definition" }, option.definition),
          option.example && (!this.input || (this.typed && found.length <= 6) || lit) ? el("i", {}, option.example) : null,
        ),
      );
    };
    this.list.classList.toggle("narrowed", Boolean(this.typed));
    const rest = found.length > SHOWN && el("p", { class: "muted small" }, `Type to reach ${found.length - SHOWN} more.`);
    fill(this.list, found.length ? found.slice(0, SHOWN).map(row) : el("p", { class: "muted" }, "No label matches. Esc clears."), rest);
  }
}
