// The annotator's place: which sheet is shown, which question is asked, and what each command does.
import { byId, el, fill } from "../dom.js";
import { stored } from "../stored.js";
import { ActsEditor, ChoiceEditor, PairEditor } from "./label-editors.js";
import { endPanel, missingWords, restingPanel, showFacts, showStanding } from "./panels.js";
import { hints } from "./picker.js";
import { Pile } from "./pile.js";
import { camps, fieldOf, missing, offered, placeName, same, turnOf } from "./slots.js";
import { fitting, SpanEditor } from "./span-editor.js";
import { TextEditor } from "./text-editor.js";
import { Transcript, valueText } from "./transcript.js";

const UNDO_DEPTH = 200;
const RECHECK_MS = 15000;
const LAST_NUMBER = 2 ** 31 - 1;

function editorFor(field, scheme, sheet) {
  if (!scheme) return field === "pair" ? PairEditor : TextEditor;
  if (scheme.type === "spans") return SpanEditor;
  return scheme.type === "acts" && sheet.vocabulary?.issues.length ? ActsEditor : ChoiceEditor;
}

export class Desk {
  constructor(brief) {
    this.brief = brief;
    this.history = stored(`${brief.storage}:undo`, []);
    this.draft = stored(`${brief.storage}:draft`, null);
    this.transcript = new Transcript(byId("transcript"), brief.schemes, (slot, selection) => {
      if (slot !== this.slot) this.ask(slot);
      if (selection) this.editor?.select?.(selection);
      this.focus();
    });
    this.pile = new Pile(brief, { updated: (news) => this.update(news), changed: () => this.showStanding() });
    this.open(null);
    this.pile.outbox.send();
    // An open sheet sends no heartbeat, so the lease of someone who walks away runs out.
    setInterval(() => !this.sheet && !document.hidden && this.pile.outbox.send(), RECHECK_MS);
  }

  showStanding() {
    showStanding(this.pile, this.sheet);
    if (!this.sheet) fill(byId("transcript"), restingPanel(this.pile));
  }

  update({ refused, replaced, lost }) {
    const token = this.sheet?.token;
    if (!token || lost.has(token)) this.open(this.pile.firstOpen());
    else if (replaced.has(token)) this.open(this.pile.sheets.get(token), this.slot);
    if (lost.has(token)) this.say("That dialogue is no longer yours: it went to someone else while you were away, or was taken out. Your answers are kept.");
    if (refused.length) this.say(`Not saved: ${[...new Set(refused)].join(" ")}`);
  }

  say(words) {
    Object.assign(byId("message"), { textContent: words, hidden: !words });
  }

  focus() {
    if (!document.querySelector("dialog[open]")) (this.editor?.input ?? byId("stage")).focus({ preventScroll: true });
  }

  open(sheet, slot) {
    this.editor?.leave?.();
    Object.assign(this, { sheet, slot: null, editor: null });
    byId("stage").classList.toggle("resting", !sheet);
    byId("stage").dataset.sheet = sheet?.number ?? "";
    showFacts(sheet);
    if (!sheet) return this.showStanding();
    this.transcript.show(sheet);
    const drafted = this.draft.get()?.token === sheet.token ? this.draft.get().slot : undefined;
    return this.ask(slot !== undefined ? slot : (drafted ?? missing(sheet)[0] ?? sheet.asks[0]));
  }

  get locked() {
    return this.sheet.practice && this.sheet.state === "done";
  }

  // Null is the step after the last question, where the dialogue is accepted.
  ask(slot) {
    this.editor?.leave?.();
    this.slot = this.locked ? null : slot;
    this.editor = this.slot && this.buildEditor();
    this.say("");
    fill(byId("panel"), this.slot ? [this.heading(), this.editor.element] : endPanel(this.sheet, () => this.finish()));
    this.redraw(`${byId("panel").querySelector("h2").textContent}. ${this.turn?.text ?? ""}`);
    if (this.sheet.feedback) this.transcript.showMistake(0);
  }

  get turn() {
    return this.sheet.turns[turnOf(this.slot)];
  }

  get scheme() {
    return this.brief.schemes[fieldOf(this.slot)];
  }

  // The answer, or else what is offered for one.
  get shown() {
    return this.usable(this.sheet.answers[this.slot] ?? offered(this.sheet, this.slot));
  }

  usable(value) {
    return value && this.scheme?.type === "spans" ? fitting(this.turn.text, value) : value;
  }

  buildEditor() {
    const { sheet, slot, scheme, draft } = this;
    const [flags] = Object.entries(this.brief.schemes);
    this.wasOpen = !(slot in sheet.answers);
    return new (editorFor(fieldOf(slot), scheme, sheet))({
      ...{ sheet, slot, scheme, draft, value: this.shown, text: this.turn?.text },
      flag: sheet.originals && { slot: `${flags[0]}:${turnOf(slot)}`, option: flags[1].options[0] },
      save: (value, other) => this.save(value, other),
      give: (value) => this.give(value),
      confirm: () => this.confirm(),
      redraw: (spoken) => this.redraw(spoken),
      say: (words) => this.say(words),
    });
  }

  heading() {
    const { sheet, slot, scheme } = this;
    if (sheet.pair) return el("h2", {}, this.brief.question);
    const [proposal, offer] = [sheet.proposals?.[slot], offered(sheet, slot)];
    const sure = proposal?.confidence == null ? "" : `, ${Math.round(100 * proposal.confidence)}% sure`;
    const keep = offer !== undefined && !(slot in sheet.answers) && ["Enter", `${valueText(offer)} (from ${proposal ? proposal.by + sure : "the majority"})`];
    return [
      el("h2", {}, scheme?.title ?? "Post-edit", el("span", { class: "muted" }, ` · ${placeName(turnOf(slot))}`)),
      scheme?.description ? el("p", { class: "help" }, scheme.description) : null,
      (keep || sheet.votes) && el("div", { class: "offer" }, hints(keep, sheet.votes && ["Space", "try each annotator's answer"])),
    ];
  }

  redraw(spoken) {
    if (!this.sheet.pair) this.transcript.point(this.slot, this.editor);
    if (spoken) byId("spoken").textContent = spoken;
    this.showStanding();
    this.focus();
  }

  remember(step) {
    this.history.set([...this.history.get().slice(1 - UNDO_DEPTH), { token: this.sheet.token, at: this.slot, ...step }]);
  }

  save(value, slot = this.slot) {
    const before = this.sheet.answers[slot] ?? null;
    if (!same(before, value)) {
      this.remember({ slot, before });
      this.pile.act(this.sheet, "answer", slot, value);
    }
    this.redraw();
  }

  // A first answer leads to the next open question, and a correction to the one that follows it.
  give(value) {
    const { sheet, slot } = this;
    this.save(value);
    if (sheet.pair) return this.finish();
    const later = sheet.asks.slice(sheet.asks.indexOf(slot) + 1);
    return this.ask(later.find((other) => !this.wasOpen || !(other in sheet.answers)) ?? null);
  }

  confirm() {
    if (!this.slot) this.finish();
    else if (this.shown !== undefined) this.give(this.shown);
    else this.say(this.sheet.pair ? "Choose first, or skip the pair with -." : "This question has no answer yet. ↓ leaves it for later.");
  }

  clear() {
    if (!this.slot) return;
    const accepted = this.sheet.state === "done";
    this.save(null);
    this.ask(this.slot);
    if (accepted && this.sheet.state !== "done") this.say("This dialogue is open again. Answer, and then accept it once more.");
  }

  tryVote() {
    const answers = camps(this.sheet.votes?.[this.slot]).map(({ value }) => this.usable(value));
    if (!answers.length) return;
    const { wasOpen } = this;
    this.save(answers[(answers.findIndex((value) => same(value, this.shown)) + 1) % answers.length]);
    this.ask(this.slot);
    this.wasOpen = wasOpen;
  }

  move(step) {
    if (this.sheet.feedback && Math.abs(step) === 1 && this.transcript.showMistake(step)) return;
    const steps = [...this.sheet.asks, null];
    if (this.sheet.pair || this.locked) byId("transcript").scrollBy(0, 120 * Math.max(-999, Math.min(999, step)));
    else this.ask(steps[Math.max(0, Math.min(steps.length - 1, steps.indexOf(this.slot) + step))]);
  }

  finish() {
    this.editor?.leave?.();
    const { sheet } = this;
    const [first] = missing(sheet);
    if (first && !this.locked) {
      if (!sheet.pair) this.transcript.warn();
      this.ask(first);
      this.say(missingWords(sheet));
    } else if (sheet.state !== "done") this.end("finish");
    else if (!sheet.practice || sheet.feedback) this.open(this.pile.firstOpen());
  }

  skip() {
    if (this.sheet.practice) this.say("A practice dialogue cannot be skipped.");
    else if (this.sheet.state !== "held") this.open(this.pile.firstOpen());
    else {
      this.end("skip");
      this.say("Skipped. Ctrl+Z brings it back.");
    }
  }

  end(kind) {
    const { sheet } = this;
    this.editor?.leave?.();
    // A pair is accepted by the key that answers it, so one undo takes back both.
    if (sheet.practice) this.history.set([]);
    else if (!sheet.pair || kind === "skip") this.remember({});
    this.pile.act(sheet, kind);
    if (sheet.practice) this.ask(null);
    else this.open(this.pile.firstOpen());
  }

  undo() {
    this.editor?.leave?.();
    const step = this.history.get().at(-1);
    const sheet = this.pile.sheets.get(step?.token);
    if (!sheet) return this.say("There is nothing more to undo. Press , to go back to earlier dialogues.");
    this.history.set(this.history.get().slice(0, -1));
    if (step.slot) this.pile.act(sheet, "answer", step.slot, step.before);
    else this.pile.act(sheet, "resume");
    return this.open(sheet, step.at);
  }

  async leaf(step) {
    const sheet = await this.pile.beside(this.sheet?.number ?? LAST_NUMBER, step);
    if (sheet) this.open(sheet);
    else if (step > 0 && this.sheet?.state !== "held") this.open(this.pile.firstOpen());
    else this.say(`There is no ${step < 0 ? "earlier" : "later"} dialogue.`);
  }

  comment(sheet, turn, text) {
    this.pile.act(sheet, "comment", `note:${turn ?? ""}`, text.trim().toWellFormed());
    if (sheet.pair) this.say("Your comment is noted.");
    if (this.sheet) this.redraw();
  }
}
