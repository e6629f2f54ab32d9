// Edits a list of acts from the keyboard: a letter for the intent, then a number for the issue and
// another for the value. Everything can be clicked too.
import { composing, el, fill } from "./dom.js";

// Letters that the editor or its page uses for something else.
const TAKEN = "cevjktmsw";
const PREFERRED = { Offer: "o", Accept: "a", Reject: "r", Query: "q", Greet: "g", Quit: "x" };
// The travel game's names share their first words, so their letters are given.
const TRAVEL = {
  Ask: "q", Inform: "i", "Ask price": "h", "Tell price": "p", "Ask clarification-Y": "y", "Provide clarification-Y": "l",
  "Negotiate price increase": "u", "Negotiate price decrease": "n", "Negotiate price no-change": "z",
  "Negotiate add-X": "b", "Negotiate remove-X": "x", "Provide consent": "o",
};
const NO_ISSUE = new Set(["Greet", "Quit", "Greeting", "Closing", "Gratitude"]);

export const actText = (act) =>
  [act.intent, act.issue, act.unclear ? "a value the game lacks" : act.value].filter((part) => part != null).join(" · ");

export const actBadge = (act) => el("span", { class: "badge" }, actText(act));

function letters(intents, reserved) {
  const own = intents.includes("Negotiate add-X") ? Object.entries(TRAVEL).filter(([, letter]) => !reserved.includes(letter)) : [];
  const preferred = { ...PREFERRED, ...Object.fromEntries(own) };
  const byLetter = new Map(intents.filter((intent) => preferred[intent]).map((intent) => [preferred[intent], intent]));
  for (const intent of intents.filter((other) => !preferred[other])) {
    const free = [...intent.toLowerCase()].find((c) => /[a-z]/.test(c) && !byLetter.has(c) && !(TAKEN + reserved).includes(c));
    byLetter.set(free ?? intent, intent);
  }
  return byLetter;
}

export class ActEditor {
  // `vocabulary` is the game's. With `allowUnclear`, an offer may name a value that the game lacks.
  constructor(vocabulary, acts, { changed = () => {}, allowUnclear = false, reserved = "" } = {}) {
    this.issues = vocabulary.issues;
    this.about = vocabulary.about; // Where given, the only issues that each intent takes.
    this.letters = letters(vocabulary.intents, reserved);
    this.acts = acts.map((act) => ({ ...act }));
    this.selected = this.acts.length - 1;
    this.changed = changed;
    this.allowUnclear = allowUnclear;
    this.picker = null;
    this.element = el("div", { class: "act-editor" });
    this.render();
  }

  // Returns true if the key was used. While a list is open it takes every key.
  handleKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || composing(event)) return false;
    if (this.picker) return this.pickerKey(event.key);
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const act = this.acts[this.selected];
    if (this.letters.has(key)) this.begin(this.letters.get(key), event.shiftKey && act ? this.selected : this.acts.length);
    else if (key === "c") this.commit([]);
    else if (!act) return false;
    else if (key === "Backspace" || key === "Delete") this.commit(this.acts.toSpliced(this.selected, 1));
    else if (key === "e") this.askIssue({ intent: act.intent }, this.selected);
    else if (key === "v" && act.issue) this.askValue(act, this.selected);
    else if (key === "ArrowLeft" || key === "ArrowRight") this.select(this.selected + (key === "ArrowLeft" ? -1 : 1));
    else return false;
    return true;
  }

  select(index) {
    this.selected = Math.max(0, Math.min(this.acts.length - 1, index));
    this.render();
  }

  // Takes acts that were changed elsewhere.
  show(acts) {
    this.acts = acts;
    this.select(this.selected);
  }

  commit(acts, selected = this.selected) {
    this.acts = acts;
    this.picker = null;
    this.select(selected);
    this.changed(acts);
  }

  put(act, index) {
    this.commit(this.acts.toSpliced(index, 1, act), index);
  }

  begin(intent, index) {
    const { issue, value } = this.acts[index] ?? {};
    const only = this.about?.[intent];
    if (NO_ISSUE.has(intent) || !this.issues.length || only?.length === 0) this.put({ intent }, index);
    else if (only?.length === 1 && issue !== only[0]) this.askValue({ intent, issue: only[0] }, index);
    else if (index === this.acts.length || (intent === "Offer" && !issue)) this.askIssue({ intent }, index);
    else if (intent === "Offer" && value == null) this.askValue({ intent, issue }, index);
    else this.put({ intent, issue, value: intent === "Query" ? undefined : value }, index);
  }

  askIssue({ intent }, index) {
    const choose = (issue) => (intent === "Query" ? this.put({ intent, issue }, index) : this.askValue({ intent, issue }, index));
    const options = this.issues.filter(({ name }) => this.about?.[intent]?.includes(name) ?? true).map(({ name }) => ({ label: name, run: () => choose(name) }));
    const skip = intent !== "Offer" && { label: "No issue named", run: () => this.put({ intent }, index) };
    this.ask({ title: `${intent}: which issue?`, options, skip });
  }

  askValue({ intent, issue }, index) {
    const { values, numeric } = this.issues.find(({ name }) => name === issue);
    const choose = (value) => this.put({ intent, issue, value }, index);
    const options = numeric ? [] : values.map((value) => ({ label: String(value), run: () => choose(value) }));
    const unclear = { label: "A value the game lacks", run: () => this.put({ intent, issue, unclear: true }, index) };
    const skip = intent === "Offer" ? this.allowUnclear && unclear : { label: "No value named", run: () => choose(undefined) };
    const range = values.length > 0 && !this.about ? ` from ${values[0]} to ${values.at(-1)}` : "";
    const title = numeric ? `${issue}: type a number${range}` : `${intent} · ${issue}: which value?`;
    this.ask({ title, options, skip, number: numeric && choose });
  }

  ask(picker) {
    this.picker = { ...picker, typed: "" };
    this.render();
  }

  // Up to nine options have a number each. A longer list is narrowed by typing.
  matches() {
    const { options, typed, number } = this.picker;
    const amount = Number(typed.replaceAll(",", ""));
    if (number) return typed && Number.isFinite(amount) ? [{ label: typed, run: () => number(amount) }] : [];
    const wanted = typed.toLowerCase();
    const found = options.filter(({ label }) => label.toLowerCase().includes(wanted));
    return found.toSorted((a, b) => b.label.toLowerCase().startsWith(wanted) - a.label.toLowerCase().startsWith(wanted));
  }

  get numbered() {
    return !this.picker.number && this.picker.options.length <= 9;
  }

  pickerKey(key) {
    const { picker } = this;
    if (key === "Tab") return false;
    if (key === "Escape" || (key === "Backspace" && !picker.typed)) this.picker = null;
    else if (key === "Enter") (picker.typed ? this.matches()[0] : picker.skip || undefined)?.run();
    else if (key === "Backspace") picker.typed = picker.typed.slice(0, -1);
    else if (this.numbered && /^[1-9]$/.test(key)) this.matches()[key - 1]?.run();
    else if (key.length === 1) picker.typed += key;
    this.render();
    return true;
  }

  render() {
    const chip = (act, index) =>
      el(
        "li",
        { class: index === this.selected ? "chip selected" : "chip" },
        el("button", { type: "button", "aria-pressed": String(index === this.selected), click: () => this.select(index) }, actText(act)),
        el("button", { type: "button", "aria-label": `Remove ${actText(act)}`, click: () => this.commit(this.acts.toSpliced(index, 1)) }, "×"),
      );
    fill(
      this.element,
      el("ul", { class: "chips", "aria-label": "Acts" }, this.acts.length ? this.acts.map(chip) : el("li", { class: "muted" }, "No act")),
      this.picker ? this.renderPicker() : this.renderKeys(),
    );
  }

  renderKeys() {
    const add = ([letter, intent]) => keyButton(letter.length === 1 && letter.toUpperCase(), intent, () => this.begin(intent, this.acts.length));
    const hint = (key, words) => el("span", {}, el("kbd", {}, key), ` ${words}`);
    return [
      el("div", { class: "row" }, el("span", { class: "muted small" }, "Add"), [...this.letters].map(add)),
      el(
        "p",
        { class: "key-hints" },
        hint("← →", "select"), hint("Shift+letter", "change intent"), hint("E", "issue"), hint("V", "value"), hint("⌫", "remove"), hint("C", "clear all"),
      ),
    ];
  }

  renderPicker() {
    const { title, typed, skip, number } = this.picker;
    const key = (index) => (this.numbered ? String(index + 1) : typed && index === 0 && "Enter");
    const prompt = typed ? el("strong", {}, `${typed}▏`) : !this.numbered && !number && el("span", { class: "muted" }, "Type to narrow the list.");
    return el(
      "div",
      { class: "picker", role: "group", "aria-label": title },
      el("p", { role: "status" }, title, " ", prompt),
      el(
        "div",
        { class: "row" },
        this.matches().map(({ label, run }, index) => keyButton(key(index), label, run)),
        skip && !typed && keyButton("Enter", skip.label, skip.run),
        keyButton("Esc", "Cancel", () => this.pickerKey("Escape")),
      ),
    );
  }
}

export const keyButton = (key, label, click, attributes = {}) =>
  el("button", { type: "button", class: "keyed", click, ...attributes }, key ? el("kbd", {}, key) : null, label);
