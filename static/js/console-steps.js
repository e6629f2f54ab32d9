// The two things a wizard is asked for: a reading of a message, and a reply.
// Each form gives { element, handleKey }. `actions` has tell(message) and decide(message).
import { ActEditor, actBadge, keyButton } from "./act-editor.js";
import { composing, el } from "./dom.js";

export function readingForm(chat, actions) {
  const { step } = chat;
  const { reading } = step;
  const suggested = reading?.acts ?? [];
  const unclear = reading?.unclear ? [{ intent: "Offer", issue: reading.unclear, unclear: true }] : [];
  const editor = new ActEditor(chat.vocabulary, [...suggested, ...unclear], { allowUnclear: true });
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

// `draft` keeps what the wizard has typed for this chat when the form is drawn again.
export function replyForm(chat, actions, draft, limit) {
  const { step } = chat;
  const { move, wordings } = step;
  const send = (text) => actions.decide({ type: "choose", step: step.id, text });
  const change = (acts, event) => actions.tell({ type: "reword", step: step.id, acts, event });
  const toggle = (event) => change(move.acts, move.event === event ? null : event);
  const more = () => actions.tell({ type: "reword", step: step.id });
  const editor = step.override && new ActEditor(chat.vocabulary, move.acts, { changed: (acts) => change(acts, null) });

  const box = el("textarea", {
    id: "own-reply",
    rows: 1,
    maxlength: limit,
    "aria-label": "Your own reply",
    placeholder: "T: type your own reply. It counts as the move above.",
    input: () => draft.set(box.value),
    keydown(event) {
      if (composing(event)) return;
      if (event.key === "Escape") box.blur();
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      sendTyped();
    },
  });
  box.value = draft.get();
  const sendTyped = () => box.value.trim() && send(box.value.trim());

  const groups = Map.groupBy(wordings.entries(), ([, wording]) => wording.group);
  const option = ([index, { text }]) =>
    keyButton(index < 9 && String(index + 1), el("span", { class: "text" }, text), () => send(text), {
      class: step.suggest && index === 0 ? "keyed suggested" : "keyed",
    });
  const purpose = { rephrase: "asks for a rephrase", clarify: "asks what was meant", wrap_up: "sums up" }[move.kind];
  const pressed = { sign: "then signs", walk_away: "then walks away" }[move.event];
  const notes = [purpose, move.notes.solicited && `solicits ${move.notes.solicited}`, pressed].filter(Boolean);
  const element = el(
    "div",
    {},
    el("h2", {}, "Choose the reply ", notes.map((note) => el("span", { class: "badge info" }, note))),
    editor ? editor.element : el("p", { class: "row" }, move.acts.map(actBadge)),
    el("div", { class: "wordings" }, [...groups].map(([name, members]) => [groups.size > 1 && el("h3", {}, name), members.map(option)])),
    el(
      "div",
      { class: "row" },
      step.suggest && keyButton("Enter", "Send the first", () => send(wordings[0].text), { class: "keyed primary" }),
      keyButton("M", "Other wordings", more),
      editor && keyButton("S", "Sign", () => toggle("sign"), { "aria-pressed": String(move.event === "sign") }),
      editor && keyButton("W", "Walk away", () => toggle("walk_away"), { "aria-pressed": String(move.event === "walk_away") }),
    ),
    editor && el("div", { class: "composer" }, box, el("button", { type: "button", click: sendTyped }, "Send")),
  );
  const keys = {
    m: more,
    enter: step.suggest && (() => send(wordings[0].text)),
    ...(editor && { t: () => box.focus(), s: () => toggle("sign"), w: () => toggle("walk_away") }),
    ...Object.fromEntries(wordings.slice(0, 9).map(({ text }, index) => [index + 1, () => send(text)])),
  };
  return {
    element,
    handleKey(event) {
      if (editor && editor.handleKey(event)) return true;
      const run = keys[event.key.toLowerCase()];
      if (run) run();
      return Boolean(run);
    },
  };
}
