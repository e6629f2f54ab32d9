// The sheets at hand. Every change shows at once, and reaches the server through the outbox.
import { Outbox } from "./outbox.js";
import { turnOf } from "./slots.js";

// A longer pause between two actions is a break, and is not counted as work.
const LONGEST_PAUSE_S = 120;
const STATES = { finish: "done", skip: "skipped", resume: "held" };

function apply(sheet, { kind, slot, value }) {
  if (kind in STATES) {
    sheet.state = STATES[kind];
    return;
  }
  const book = kind === "answer" ? sheet.answers : sheet.comments;
  if (value === null || value === "") delete book[slot];
  else book[slot] = value;
  if (kind === "answer" && (sheet.state === "skipped" || (value === null && sheet.asks.includes(slot)))) sheet.state = "held";
}

export class Pile {
  // `updated({ refused, replaced, lost })` follows each reply; the last two are sets of tokens.
  constructor(brief, { updated, changed }) {
    this.url = brief.url;
    this.sheets = new Map();
    this.standing = null;
    this.updated = updated;
    this.clock = performance.now();
    this.outbox = new Outbox(brief, { have: () => this.have(), received: (reply) => this.receive(reply), changed });
  }

  have() {
    return [...this.sheets.values()].filter((sheet) => sheet.state === "held" || this.unsent(sheet).length).map((sheet) => sheet.token);
  }

  unsent(sheet) {
    return this.outbox.actions.filter((action) => action.lease === sheet.token);
  }

  add(sheet) {
    for (const action of this.unsent(sheet)) apply(sheet, action);
    this.sheets.set(sheet.token, sheet);
    return sheet;
  }

  receive({ sheets, held, refused, standing }) {
    const replaced = new Set(sheets.map((sheet) => this.add(sheet).token));
    const lost = new Set();
    for (const sheet of this.sheets.values()) {
      const open = sheet.state === "held" || sheet.state === "released";
      if (open && !held.includes(sheet.token) && !this.unsent(sheet).length) lost.add(sheet.token);
    }
    for (const token of lost) this.sheets.delete(token);
    this.standing = standing ?? this.standing;
    this.updated({ refused, replaced, lost });
  }

  act(sheet, kind, slot = "", value = null) {
    const idle = (performance.now() - this.clock) / 1000;
    const seconds = Math.min(LONGEST_PAUSE_S, Math.floor(idle));
    this.clock = performance.now() - (idle % 1) * 1000;
    const revision = sheet.turns[turnOf(slot)]?.revision ?? null;
    const action = { lease: sheet.token, kind, slot, value, revision, seconds };
    apply(sheet, action);
    this.outbox.add(action);
  }

  ordered() {
    return [...this.sheets.values()].sort((a, b) => a.number - b.number);
  }

  firstOpen() {
    return this.ordered().find((sheet) => sheet.state === "held");
  }

  // The sheet before (-1) or after (1) this number. Offline, the nearest of those at hand.
  async beside(number, step) {
    const near = step < 0 ? this.ordered().findLast((s) => s.number < number) : this.ordered().find((s) => s.number > number);
    if (near?.number === number + step) return near;
    try {
      const { sheet } = await (await fetch(`${this.url}${step < 0 ? "before" : "after"}/?number=${number}`)).json();
      return sheet && (this.sheets.get(sheet.token) ?? this.add(sheet));
    } catch {
      return near;
    }
  }
}
