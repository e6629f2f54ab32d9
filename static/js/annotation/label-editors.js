// Editors of one slot. Each is built from { scheme, sheet, slot, value, save, give, confirm }:
// `save(value)` answers and stays, `give(value)` answers and moves on, `confirm()` keeps what is shown.
// Each has an `element` for the panel, and `handleKey(event)`, which is true if it used the key.
import { ActEditor, keyButton } from "../act-editor.js";
import { el } from "../dom.js";
import { hints, Picker } from "./picker.js";

export const noneAndNext = ({ give, confirm }, none) =>
  el("div", { class: "row" }, keyButton("0", none, () => give([])), keyButton("Enter", "Next", confirm));

export class ChoiceEditor {
  constructor(context) {
    this.context = context;
    const { scheme, value } = context;
    this.many = scheme.type === "set" || scheme.type === "acts";
    this.parts = value === undefined ? [] : [value].flat();
    this.adding = false;
    const isOn = (name) => this.parts.some((part) => this.isNamed(part, name));
    this.picker = new Picker(scheme, { many: this.many, isOn, picked: (name, more) => this.pick(name, more) });
    this.element = el(
      "div",
      {},
      this.picker.element,
      this.many && noneAndNext(context, "None applies"),
      this.many && hints([this.picker.input ? "Shift+digit or Shift+Enter" : "Shift+digit", "add or remove one, and stay"]),
    );
  }

  get input() {
    return this.picker.input;
  }

  isNamed(part, name) {
    return this.context.scheme.type === "ordinal" ? part === Number(name) : (part.intent ?? part) === name;
  }

  pick(name, shifted) {
    const { scheme, save, give } = this.context;
    if (!this.many) return give(scheme.type === "ordinal" ? Number(name) : [name]);
    const named = this.parts.filter((part) => this.isNamed(part, name));
    const others = this.parts.filter((part) => !named.includes(part));
    const added = named.length ? named : [scheme.type === "acts" ? { intent: name } : name];
    if (!shifted && !this.plus) return give(this.adding ? [...others, ...added] : added);
    this.parts = named.length ? others : [...others, ...added];
    this.adding = true;
    this.plus = false;
    this.picker.render();
    return save(this.parts);
  }

  handleKey(event) {
    if (this.picker.handleKey(event)) return true;
    if (this.picker.typed) return false;
    if (this.many && event.key === "0") this.context.give([]);
    else if (this.many && event.key === "+") this.plus = true;
    else return false;
    return true;
  }
}

// Intent, issue and value, with the keys of the wizard's console.
export class ActsEditor {
  constructor(context) {
    this.context = context;
    const { scheme, sheet, value, save } = context;
    // A count is typed as itself: in a numbered list, 1 would stand for none.
    const issues = sheet.vocabulary.issues.map((issue) => ({ ...issue, numeric: issue.numeric || issue.values.every(Number.isFinite) }));
    const vocabulary = { issues, intents: scheme.options.map(({ name }) => name) };
    this.acts = new ActEditor(vocabulary, value ?? [], { changed: save });
    const defined = scheme.options.filter(({ definition }) => definition);
    const define = ({ name, definition, example }) => [el("dt", {}, name), el("dd", {}, definition, " ", el("i", {}, example))];
    this.element = el("div", {}, this.acts.element, noneAndNext(context, "No act"), el("dl", { class: "definitions" }, defined.map(define)));
  }

  handleKey(event) {
    if (this.acts.handleKey(event)) return true;
    if (event.key === "0") this.context.give([]);
    return event.key === "0";
  }
}

export const SIDES = { left: "The left one", right: "The right one", tie: "I cannot tell them apart" };

export class PairEditor {
  constructor({ value, give }) {
    this.give = give;
    const button = ([side, words], index) =>
      el("button", { type: "button", class: "option", "aria-pressed": String(value === side), click: () => give(side) }, el("kbd", {}, String(index + 1)), el("strong", {}, words));
    this.element = el("div", {}, el("div", { class: "options" }, Object.entries(SIDES).map(button)), hints(["↑ ↓", "scroll"]));
  }

  handleKey(event) {
    const side = /^[1-3]$/.test(event.key) && Object.keys(SIDES)[event.key - 1];
    if (side && !event.repeat) this.give(side);
    return Boolean(side);
  }
}
