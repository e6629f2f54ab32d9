// Draws a sheet's dialogue, with the answers beside each turn.
import { actText } from "../act-editor.js";
import { el, fill } from "../dom.js";
import { SIDES } from "./label-editors.js";
import { planNotes } from "./plan.js";
import { camps, fieldOf, offered, same, turnOf } from "./slots.js";
import { fitting, markedText, mouseSelection } from "./span-editor.js";
import { wordDiff } from "./word-diff.js";

function partText(part) {
  if (part.intent) return actText(part);
  return part.label ? `${part.text} · ${part.label}` : String(part);
}

export const valueText = (value) => [value].flat().map(partText).join(" + ") || "none";

export class Transcript {
  // `chose(slot, selection)` follows a click on a turn or on an answer.
  constructor(node, schemes, chose) {
    Object.assign(this, { node, schemes, chose });
  }

  show(sheet) {
    this.sheet = sheet;
    this.slots = Map.groupBy(sheet.asks, turnOf);
    this.cast = [...new Set(sheet.turns.map((turn) => turn.speaker))];
    this.warned = false;
    this.mistake = 0;
    this.cursor = {};
    this.rows = new Map([...sheet.turns.map((turn) => turn.number), null].map((number) => [number, this.row(number)]));
    fill(this.node, sheet.pair ? this.pair(sheet) : el("ol", { class: "turns" }, [...this.rows.values()]));
    this.node.scrollTop = 0;
  }

  pair({ pair }) {
    const side = (turns, index) => {
      const line = ({ speaker, text }) =>
        el("li", { class: `turn voice${speaker === turns[0].speaker ? 0 : 1}` }, el("span", { class: "speaker" }, speaker), el("div", { class: "words text", dir: "auto" }, text));
      return el("div", {}, el("h2", {}, el("kbd", {}, String(index + 1)), " ", Object.values(SIDES)[index]), el("ol", { class: "turns" }, turns.map(line)));
    };
    return el("div", { class: "pair" }, pair.map(side));
  }

  row(number) {
    const mouseup = (event) => {
      const slots = this.slots.get(number);
      if (!slots || event.target.closest("textarea, button")) return;
      const spans = slots.find((slot) => this.schemes[fieldOf(slot)]?.type === "spans");
      const selection = spans && mouseSelection(row.querySelector(".words"));
      if (selection) this.chose(spans, selection);
      else if (getSelection().isCollapsed) this.chose(slots[0]);
    };
    const row = el("li", { mouseup });
    this.draw(row, number);
    return row;
  }

  // `slot` is the question being asked, or null after the last.
  point(slot, editor) {
    const before = this.cursor.slot;
    this.cursor = { slot, editor };
    for (const number of new Set([turnOf(before), turnOf(slot)])) this.draw(this.rows.get(number), number);
    this.rows.get(turnOf(slot)).scrollIntoView({ block: "nearest" });
  }

  // Brings the next wrong answer into view, going round.
  showMistake(step) {
    const rows = [...this.rows.values()].filter((row) => row.querySelector(".wrong"));
    if (!rows.length) return false;
    this.mistake = (this.mistake + step + rows.length) % rows.length;
    rows.forEach((row, index) => row.classList.toggle("current", index === this.mistake));
    rows[this.mistake].scrollIntoView({ block: "center" });
    return true;
  }

  warn() {
    this.warned = true;
    for (const [number, row] of this.rows) this.draw(row, number);
  }

  draw(row, number) {
    const { sheet, cursor } = this;
    const turn = sheet.turns[number];
    const slots = this.slots.get(number) ?? [];
    const here = slots.includes(cursor.slot);
    const lacking = this.warned && slots.some((slot) => !(slot in sheet.answers));
    const voice = turn && `voice${this.cast.indexOf(turn.speaker) % 2}`;
    row.className = ["turn", voice, here && "current", lacking && "lacking", !slots.length && "context"].filter(Boolean).join(" ");
    row.ariaCurrent = here ? "true" : null;
    const notes = this.notes(number, slots);
    row.hidden = !turn && !slots.length && !notes.length;
    fill(
      row,
      el("span", { class: "speaker" }, turn ? [el("span", { class: "muted" }, `${number + 1} `), turn.speaker] : "Whole dialogue"),
      el("div", { class: "said" }, turn && el("div", { class: "words text", dir: "auto" }, (here && cursor.editor?.textNodes?.()) || this.words(turn, slots)), notes),
      el("div", { class: "answers" }, slots.map((slot) => this.answer(slot, slots.length > 1)), this.flags(number)),
    );
  }

  words(turn, slots) {
    const { sheet } = this;
    if (!turn.text) return el("i", { class: "muted" }, `presses “${turn.event.replaceAll("_", " ")}”`);
    const own = `text:${turn.number}`;
    const edited = sheet.answers[own] ?? turn.text;
    if (sheet.originals && edited !== sheet.originals[own]) return wordDiff(sheet.originals[own], edited);
    const slot = slots.find((one) => this.schemes[fieldOf(one)]?.type === "spans");
    const spans = slot && (sheet.answers[slot] ?? offered(sheet, slot));
    return spans ? markedText(turn.text, fitting(turn.text, spans), this.schemes[fieldOf(slot)]) : edited;
  }

  answer(slot, several) {
    const { sheet } = this;
    const scheme = this.schemes[fieldOf(slot)];
    const [given, proposed, expected] = [sheet.answers[slot], offered(sheet, slot), sheet.feedback?.key[slot]];
    let [words, look] = [this.warned ? "missing" : "…", "blank"];
    if (given !== undefined) [words, look] = [scheme ? valueText(given) : given === sheet.originals?.[slot] ? "fine" : "edited", "given"];
    else if (proposed !== undefined) [words, look] = [`${valueText(proposed)}?`, "proposed"];
    if (expected !== undefined) [words, look] = same(given, expected) ? [`✓ ${words}`, "right"] : [`✗ ${words}`, "wrong"];
    const title = scheme && ((several && look === "blank") || scheme.type === "ordinal") && el("span", { class: "muted" }, `${scheme.title} `);
    const classes = `answer ${look}${slot === this.cursor.slot ? " asked" : ""}`;
    return el("button", { type: "button", class: classes, tabindex: "-1", click: () => this.chose(slot) }, title, words);
  }

  flags(number) {
    const { sheet } = this;
    const slots = sheet.originals ? Object.keys(this.schemes).map((id) => `${id}:${number}`) : [];
    return slots.filter((slot) => slot in sheet.answers).map((slot) => el("span", { class: "badge error" }, valueText(sheet.answers[slot])));
  }

  notes(number, slots) {
    const { sheet } = this;
    const note = (kind, head, ...words) => el("p", { class: `note ${kind}` }, el("strong", {}, head), " ", words);
    const own = sheet.comments[`note:${number ?? ""}`];
    return [
      slots.map((slot) => {
        const [expected, plan] = [sheet.feedback?.key[slot], sheet.plans?.[slot]];
        const meaning = (value) => this.schemes[fieldOf(slot)].options.filter(({ name }) => [value].flat().some((part) => (part.intent ?? String(part)) === name));
        return [
          planNotes(sheet, slot, slot === this.cursor.slot && this.cursor.editor?.input) ?? (plan?.length ? note("plan", "Acts:", valueText(plan)) : null),
          camps(sheet.votes?.[slot]).map(({ value, by }) => note("vote", valueText(value), by.join(", "))),
          expected !== undefined && !same(sheet.answers[slot], expected) && note("expected", `Expected: ${valueText(expected)}.`, meaning(expected).map(({ definition }) => definition).join(" ")),
        ];
      }),
      (sheet.remarks ?? []).filter(({ turn }) => turn === number).map(({ by, text }) => note("remark", `${by} comments:`, text)),
      own && note("remark", "Your comment:", own),
    ].flat(Infinity).filter(Boolean);
  }
}
