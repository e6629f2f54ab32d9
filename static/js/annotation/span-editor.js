// Marks phrases from the keyboard or with the mouse. Offsets count code points, as the server's do.
import { el } from "../dom.js";
import { noneAndNext } from "./label-editors.js";
import { hints, Picker } from "./picker.js";

const length = (text) => [...text].length;
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

function segments(text, granularity) {
  let end = 0;
  return [...new Intl.Segmenter(undefined, { granularity }).segment(text)].map(({ segment, isWordLike }) => {
    const start = end;
    end += length(segment);
    return { start, end, text: segment, word: isWordLike || /\p{Extended_Pictographic}/u.test(segment) };
  });
}

// Spans made on another wording of the turn no longer point at their words.
export const fitting = (text, spans) => spans.filter((span) => [...text].slice(span.start, span.end).join("") === span.text);

// The text in pieces, with its spans and the selection marked.
export function markedText(text, spans, scheme, selection) {
  const points = [...text];
  const cuts = [...new Set([0, points.length, ...[...spans, selection].flatMap((s) => (s ? [s.start, s.end] : []))])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index];
    const covers = (span) => span && span.start <= start && end <= span.end;
    const span = spans.findLast(covers);
    const colour = span && `marked s${scheme.options.findIndex(({ name }) => name === span.label) % 6}`;
    const classes = [colour, covers(selection) && "picked"].filter(Boolean).join(" ");
    return el("span", { class: classes || null, title: span?.label }, points.slice(start, end).join(""));
  });
}

// What the mouse has selected inside this node, or null.
export function mouseSelection(node) {
  const selection = getSelection();
  if (selection.isCollapsed || !node?.contains(selection.anchorNode) || !node.contains(selection.focusNode)) return null;
  const range = selection.getRangeAt(0);
  const before = range.cloneRange();
  before.setStart(node, 0);
  const words = range.toString();
  const end = length(before.toString());
  return words.trim() ? { start: end - length(words.trimStart()), end: end - length(words) + length(words.trimEnd()) } : null;
}

export class SpanEditor {
  constructor(context) {
    this.context = context;
    const { scheme, text, value } = context;
    this.spans = fitting(text, value ?? []);
    const pieces = segments(text, "word");
    this.words = pieces.some((piece) => piece.word) ? pieces.filter((piece) => piece.word) : pieces;
    this.edges = [0, ...segments(text, "grapheme").map(({ end }) => end)];
    this.reach(0, 0);
    this.sought = "";
    this.picker = new Picker(scheme, { picked: (label) => this.mark(label) });
    this.element = el(
      "div",
      {},
      this.picker.element,
      noneAndNext(context, "Nothing to mark"),
      hints(["← →", "word"], !this.input && ["letters", "jump to a word"], ["Shift+← →", "more words"], ["Alt+← →", "start by letter"], ["Alt+Shift+← →", "end by letter"], ["⌫", "unmark"]),
    );
  }

  get input() {
    return this.picker.input;
  }

  get selected() {
    return [...this.context.text].slice(this.selection.start, this.selection.end).join("");
  }

  textNodes() {
    return markedText(this.context.text, this.spans, this.context.scheme, this.selection);
  }

  reach(anchor, head) {
    [this.anchor, this.head] = [anchor, head].map((index) => clamp(index, 0, this.words.length - 1));
    const [first, last] = [Math.min(this.anchor, this.head), Math.max(this.anchor, this.head)];
    this.selection = { start: this.words[first].start, end: this.words[last].end };
  }

  select(selection) {
    this.selection = selection;
    this.context.redraw(this.selected);
  }

  mark(label) {
    const { start, end } = this.selection;
    const others = this.spans.filter((span) => span.start !== start || span.end !== end);
    this.spans = [...others, { start, end, text: this.selected, label }].sort((a, b) => a.start - b.start || a.end - b.end);
    this.picker.render();
    this.context.save(this.spans);
  }

  unmark() {
    const { start, end } = this.selection;
    const kept = this.spans.filter((span) => span.end <= start || end <= span.start);
    if (kept.length < this.spans.length) this.context.save((this.spans = kept));
  }

  nudge(edge, step) {
    const at = this.edges.findIndex((point) => point >= this.selection[edge]);
    const moved = { ...this.selection, [edge]: this.edges[clamp(at + step, 0, this.edges.length - 1)] };
    if (moved.start < moved.end) this.selection = moved;
  }

  // Letters add up while they lead somewhere; otherwise the last one starts a new search.
  seek(sought, letter) {
    for (const [start, from] of [[sought + letter, this.head + (sought ? 0 : 1)], [letter, this.head + 1]]) {
      const order = this.words.map((_, index) => (from + index) % this.words.length);
      const found = order.find((index) => this.words[index].text.toLowerCase().startsWith(start));
      if (found === undefined) continue;
      this.reach(found, found);
      this.sought = start;
      return;
    }
  }

  handleKey(event) {
    const { key, shiftKey, altKey } = event;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const sought = this.sought;
    this.sought = "";
    if (this.picker.handleKey(event)) return true;
    if (this.picker.typed) return false;
    if (key === "0") {
      this.context.give([]);
      return true;
    }
    if (step && altKey) this.nudge(shiftKey ? "end" : "start", step);
    else if (step) this.reach(shiftKey ? this.anchor : this.head + step, this.head + step);
    else if (key === "Backspace" || key === "Delete") this.unmark();
    else if (!this.input && /^\p{L}$/u.test(key)) this.seek(sought, key.toLowerCase());
    else return false;
    this.context.redraw(this.selected);
    return true;
  }
}
