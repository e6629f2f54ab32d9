// Post-edits a turn where it stands. What is being typed outlives a reload.
import { keyButton } from "../act-editor.js";
import { el, fill } from "../dom.js";
import { Warnings } from "./plan.js";
import { turnOf } from "./slots.js";
import { wordDiff } from "./word-diff.js";

const LONGEST = 20000;

export class TextEditor {
  constructor(context) {
    this.context = context;
    const { sheet, slot, draft } = context;
    this.text = context.value ?? context.text;
    this.element = el("div");
    this.input = null;
    const kept = draft.get();
    if (kept?.token === sheet.token && kept.slot === slot) this.open(kept.text);
    this.render();
  }

  open(text) {
    const { sheet, slot, draft } = this.context;
    const typed = () => {
      draft.set({ token: sheet.token, slot, text: this.input.value });
      fill(this.diff, wordDiff(sheet.originals[slot], this.input.value));
      this.warnings.follow(this.input.value);
    };
    this.input = el("textarea", { "aria-label": `Text of turn ${turnOf(slot) + 1}`, rows: 2, maxlength: LONGEST, dir: "auto", input: typed }, text);
    this.input.setSelectionRange(text.length, text.length);
    // A text area turns CR LF into LF, which is no edit.
    this.untouched = this.text.replace(/\r\n?/g, "\n");
    this.diff = el("div", { class: "live-diff", dir: "auto" }, wordDiff(sheet.originals[slot], text));
    this.warnings = new Warnings(sheet, slot, text);
  }

  // Returns the text to keep. An emptied box keeps the old one.
  close() {
    const typed = this.input?.value ?? "";
    this.input = null;
    this.context.draft.set(null);
    return typed.trim() && typed !== this.untouched ? typed.trim().toWellFormed() : this.text;
  }

  leave() {
    if (!this.input) return;
    const text = this.close();
    if (text !== this.text) this.context.save(text);
  }

  textNodes() {
    return this.input ? [this.input, this.diff, this.warnings.element] : null;
  }

  edit() {
    this.open(this.text);
    this.refresh();
  }

  cancel() {
    this.close();
    this.refresh();
  }

  keep() {
    if (this.input && !this.input.value.trim()) this.context.say("A turn cannot be left empty. Esc brings its text back.");
    else this.context.give(this.close());
  }

  flag() {
    const { flag, sheet, save } = this.context;
    save(flag.slot in sheet.answers ? null : [flag.option.name], flag.slot);
    this.refresh();
  }

  refresh() {
    this.render();
    this.context.redraw();
  }

  handleKey({ key, shiftKey, repeat }) {
    if (key === "Enter" && !shiftKey) repeat || this.keep();
    else if (this.input && key === "Escape") this.cancel();
    else if (this.input) return false;
    else if (key.toLowerCase() === "e" || key === "F2") this.edit();
    else if (key.toLowerCase() === "h") this.flag();
    else return false;
    return true;
  }

  render() {
    const { flag, sheet } = this.context;
    const flagged = flag.slot in sheet.answers;
    const buttons = this.input
      ? [keyButton("Enter", "Save, and move on", () => this.keep()), keyButton("Esc", "Cancel", () => this.cancel())]
      : [keyButton("Enter", "It is fine, move on", () => this.keep()), keyButton("E", "Edit", () => this.edit())];
    fill(
      this.element,
      el("div", { class: "row" }, buttons, keyButton(!this.input && "H", `Flag: ${flag.option.name}`, () => this.flag(), { "aria-pressed": String(flagged) })),
      el("p", { class: "help" }, flagged ? "The flag can get the dialogue dropped. Take it off if your edit removes the claim." : flag.option.definition),
    );
  }
}
