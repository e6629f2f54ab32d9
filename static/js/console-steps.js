// The two things a wizard is asked for: a reading of a message, and a reply.
// Each form gives { element, handleKey, update? }. `actions` has tell(message) and decide(message).
import { ActEditor, actBadge, keyButton } from "./act-editor.js";
import { composing, el, fill } from "./dom.js";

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

// `draft` keeps what the wizard has typed for this chat when its step is replaced.
export function replyForm(chat, actions, draft, limit) {
  let { step } = chat;
  // Until the wordings of a changed move have come back, those on screen must not be sent.
  let wantedDraw = step.draw;
  const [title, options] = [el("h2"), el("div")];
  const send = (text) => text && step.draw >= wantedDraw && actions.decide({ type: "choose", step: step.id, text });
  const reword = (acts, event) => {
    wantedDraw += 1;
    actions.tell({ type: "reword", step: step.id, acts, event });
    options.setAttribute("aria-busy", "true");
  };
  const toggle = (event) => reword(editor.acts, step.move.event === event ? null : event);
  const editor = step.override && new ActEditor(chat.vocabulary, step.move.acts, { changed: (acts) => reword(acts) });

  const box = el("textarea", {
    id: "own-reply",
    rows: 1,
    maxlength: limit,
    "aria-label": "Your own reply",
    placeholder: "T: type your own words for the move above",
    input: () => draft.set(box.value),
    keydown(event) {
      if (composing(event)) return;
      if (event.key === "Escape") box.blur();
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      send(box.value.trim());
    },
  });
  box.value = draft.get();

  function update(next) {
    if (next.draw === step.draw && title.hasChildNodes()) return;
    step = next;
    const { move, wordings } = step;
    const purpose = { rephrase: "asks for a rephrase", clarify: "asks what was meant", wrap_up: "sums up" }[move.kind];
    const pressed = { sign: "then signs", walk_away: "then walks away" }[move.event];
    const notes = [purpose, move.notes.solicited && `solicits ${move.notes.solicited}`, pressed].filter(Boolean);
    fill(title, "Choose the reply ", notes.map((note) => el("span", { class: "badge info" }, note)));

    const groups = [...new Set(wordings.map(({ group }) => group))];
    const option = ({ text }, index) =>
      keyButton(index < 9 && String(index + 1), el("span", { class: "text" }, text), () => send(text), {
        class: step.suggest && index === 0 ? "keyed suggested" : "keyed",
      });
    const listed = (name) => [groups.length > 1 && el("h3", {}, name), wordings.map((wording, index) => wording.group === name && option(wording, index))];
    const button = (key, label, event) => keyButton(key, label, () => toggle(event), { "aria-pressed": String(move.event === event) });
    options.setAttribute("aria-busy", String(step.draw < wantedDraw));
    fill(
      options,
      el("div", { class: "wordings" }, groups.map(listed)),
      el(
        "div",
        { class: "row" },
        step.suggest && keyButton("Enter", "Send the first", keys.enter, { class: "keyed primary" }),
        keyButton("M", "Other wordings", keys.m),
        editor && [button("S", "Sign", "sign"), button("W", "Walk away", "walk_away")],
      ),
    );
  }

  const keys = {
    m: () => reword(),
    enter: step.suggest && (() => send(step.wordings[0].text)),
    ...(editor && { t: () => box.focus(), s: () => toggle("sign"), w: () => toggle("walk_away") }),
  };
  update(step);
  return {
    update,
    element: el(
      "div",
      {},
      title,
      editor ? editor.element : el("p", { class: "row" }, step.move.acts.map(actBadge)),
      options,
      editor && el("div", { class: "composer" }, box, el("button", { type: "button", click: () => send(box.value.trim()) }, "Send")),
    ),
    handleKey(event) {
      if (editor && editor.handleKey(event)) return true;
      const run = /^[1-9]$/.test(event.key) ? () => send(step.wordings[event.key - 1]?.text) : keys[event.key.toLowerCase()];
      if (run) run();
      return Boolean(run);
    },
  };
}
