// A synthesized turn's plan, its grounding flags, and a warning when an edit breaks the plan.
import { byId, el, fill } from "../dom.js";
import { csrfToken } from "./outbox.js";
import { turnOf } from "./slots.js";

const PAUSE_MS = 250;
const KEPT = 500;
const brief = JSON.parse(byId("brief").textContent);
const verdicts = new Map();

const note = (kind, head, words) => el("p", { class: `note ${kind}` }, el("strong", {}, head), " ", words);

// The server's warnings, or null if it could not be asked.
async function warningsFor(draft) {
  const body = JSON.stringify(draft);
  if (verdicts.has(body)) return verdicts.get(body);
  try {
    const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken(brief.csrf) };
    const response = await fetch(`${brief.url}check/`, { method: "POST", headers, body, redirect: "manual" });
    const { warnings } = await response.json();
    if (!warnings) return null;
    if (verdicts.size >= KEPT) verdicts.clear();
    verdicts.set(body, warnings);
    return warnings;
  } catch {
    return null;
  }
}

export class Warnings {
  constructor(sheet, slot, text) {
    Object.assign(this, { sheet, slot, element: el("div", { class: "warnings", role: "status" }) });
    this.follow(text, 0);
  }

  follow(text, pause = PAUSE_MS) {
    const { sheet, slot } = this;
    clearTimeout(this.timer);
    this.text = text;
    // The turn as written has its flags already.
    if (!sheet.planned?.[slot] || text === sheet.originals[slot]) return fill(this.element);
    this.timer = setTimeout(async () => {
      const warnings = await warningsFor({ lease: sheet.token, turn: turnOf(slot), text: text.toWellFormed() });
      if (text !== this.text) return;
      if (!warnings) fill(this.element, note("flagged", "Not checked:", "The server did not answer. Compare the text with its plan yourself."));
      else fill(this.element, warnings.length > 0 && note("breaks", "Breaks the plan:", warnings.join(" ")));
    }, pause);
  }
}

// Null for a turn without a plan. While it is `typed` in, the editor shows the warnings.
export function planNotes(sheet, slot, typed) {
  const planned = sheet.planned?.[slot];
  if (!planned) return null;
  const text = sheet.answers[slot] ?? sheet.turns[turnOf(slot)].text;
  const edited = text !== sheet.originals[slot];
  return [
    !typed && edited && new Warnings(sheet, slot, text).element,
    planned.faults.length > 0 && note(edited ? "" : "flagged", edited ? "Before the edit:" : "Not grounded:", planned.faults.join(" ")),
    note("plan", "Plan:", planned.words),
  ];
}
