// A wizard's reading of a message. Like the reply form, it gives { element, handleKey, update? }.
// `actions` has tell(message) and decide(message).
import { ActEditor, keyButton } from "./act-editor.js";
import { el } from "./dom.js";
import { stored } from "./stored.js";

// The latest corrections outlive a look at another chat, and a reload.
const corrections = stored(`corrections:${location.pathname}`, []);
const MOST_KEPT = 20;

export function readingForm(chat, actions) {
  const { step } = chat;
  const { reading } = step;
  const suggested = reading?.acts ?? [];
  const unclear = reading?.unclear ? [{ intent: "Offer", issue: reading.unclear, unclear: true }] : [];
  const isThis = (kept) => kept.chat === chat.id && kept.step === step.id;
  const changed = (acts) => corrections.set([{ chat: chat.id, step: step.id, acts }, ...corrections.get().filter((kept) => !isThis(kept))].slice(0, MOST_KEPT));
  const shown = corrections.get().find(isThis)?.acts ?? [...suggested, ...unclear];
  const editor = new ActEditor(chat.vocabulary, shown, { changed, allowUnclear: true });
  const confirm = () =>
    actions.decide({
      type: "interpret",
      step: step.id,
      acts: editor.acts.filter((act) => !act.unclear),
      unclear: editor.acts.find((act) => act.unclear)?.issue,
    });
  const sure = Math.round(reading?.confidence * 100);
  const element = el(
    "div",
    {},
    el(
      "div",
      { class: "row spread" },
      el("h2", {}, "What does this say? ", reading && el("span", { class: `badge ${sure < 70 ? "warning" : ""}` }, `suggested, ${sure}% sure`)),
      keyButton("Enter", "Confirm", confirm, { class: "keyed primary", id: "confirm" }),
    ),
    el("blockquote", { class: "text" }, chat.turns[step.turn].text),
    editor.element,
  );
  return {
    element,
    handleKey(event) {
      if (editor.handleKey(event)) return true;
      if (event.key === "Enter") confirm();
      return event.key === "Enter";
    },
  };
}
