// A wizard's choice of the agent's reply: a wording by number, with an emoticon, edited, or for a
// move of their own.
import { ActEditor, actBadge, keyButton } from "./act-editor.js";
import { composing, el, fill } from "./dom.js";
import { screenOf } from "./games/index.js";

// The reply that the server last turned down. The form is built anew then, and carries on from it.
let refused = null;
export const noteRefusal = (message) => (refused = message?.type === "choose" ? message : null);

const PURPOSES = { rephrase: "asks for a rephrase", clarify: "asks what was meant", wrap_up: "sums up" };
const CUES = { again: "repeats its proposal", not_agreed: "has not agreed yet", waiting: "waits for their entry", final: "last offer", confirm: "asks them to confirm" };
const EVENTS = { sign: "then signs", select: "then enters it", walk_away: "then walks away" };

// `draft` keeps what the wizard has typed for this chat when its step is replaced.
export function replyForm(chat, actions, draft, limit) {
  let { step } = chat;
  const before = refused?.step === step.id ? refused : null;
  // Until the wordings of a changed move have come back, those on screen must not be sent.
  let wantedDraw = step.draw;
  let edited = before?.edited; // The wording that the typed words began as.
  let emoticon = before?.emoticon ?? "";
  let question = null; // While one is open it takes the keys: { title, answers: [[key, label, run]] }.
  const [title, split, options] = [el("h2"), el("p", { class: "move" }), el("div")];
  const division = chat.panel.game === "division";

  function send(text) {
    if (!text || step.draw < wantedDraw) return;
    // Words that were passed over for a wording must not come back under the next move.
    if (text !== box.value.trim()) draft.set(undefined);
    actions.decide({ type: "choose", step: step.id, text, edited, emoticon, insist: text === before?.text });
  }

  function reword(acts, event, entry) {
    wantedDraw += 1;
    edited = undefined;
    actions.tell({ type: "reword", step: step.id, acts, event, entry });
    render();
  }

  function ask(next) {
    question = next;
    render();
  }

  const toggle = (event) => reword(editor.acts, step.move.event === event ? null : event);
  const editor = step.override && new ActEditor(chat.vocabulary, step.move.acts, { changed: (acts) => reword(acts), reserved: "df" });

  const box = el("textarea", {
    id: "own-reply",
    rows: 1,
    maxlength: limit,
    "aria-label": "Your own reply",
    placeholder: "T: type your own words for the move above",
    input() {
      draft.set(box.value);
      if (!box.value) edited = undefined;
    },
    keydown(event) {
      if (composing(event)) return;
      if (event.key === "Escape") box.blur();
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      send(box.value.trim());
    },
  });
  box.value = draft.get();

  function edit(index) {
    edited = index;
    box.value = step.wordings[index].text;
    draft.set(box.value);
    box.focus();
  }

  const askEdit = () => ask({ title: "Edit which wording?", editing: true, answers: step.wordings.map((_, index) => [String(index + 1), null, () => edit(index)]) });

  // Choosing a type again gives its next variant.
  function askEmoticon() {
    const types = Object.entries(step.emoticons).map(([name, variants], index) => {
      const next = variants[(variants.indexOf(emoticon) + 1) % variants.length];
      return [String(index + 1), `${next} ${name}`, () => (emoticon = next)];
    });
    ask({ title: "End with which emoticon?", answers: [...types, ["0", "none", () => (emoticon = "")]] });
  }

  function askEntry(entry = {}) {
    const item = chat.panel.items.find(({ name }) => !(name in entry));
    if (!item) return reword(editor.acts, "select", entry);
    const counts = Array.from({ length: Math.min(item.count, 9) + 1 }, (_, count) => [String(count), "", () => askEntry({ ...entry, [item.name]: count })]);
    const whole = step.share && !Object.keys(entry).length ? [["Enter", "The split above", () => askEntry(step.share)]] : [];
    ask({ title: `The agent’s entry: how many ${item.name}s does it take?`, answers: [...counts, ...whole] });
  }

  function answer(run) {
    question = null;
    run?.();
    render();
  }

  const keys = {
    m: () => reword(),
    enter: step.suggest && (() => send(step.wordings[0].text)),
    f: Object.keys(step.emoticons).length > 0 && askEmoticon,
    ...(step.edit && { t: () => box.focus(), d: askEdit }),
    ...(editor && { s: () => (division && step.move.event !== "select" ? askEntry() : toggle(division ? "select" : "sign")), w: () => toggle("walk_away") }),
  };

  // As the server will send it: the chosen emoticon takes the place of one at the end.
  function withEmoticon(text) {
    if (!emoticon) return text;
    const endings = Object.values(step.emoticons).flat().filter((face) => text.endsWith(face));
    return `${text.slice(0, text.length - Math.max(0, ...endings.map((face) => face.length))).trimEnd()} ${emoticon}`;
  }

  function wordingList() {
    const { wordings } = step;
    const option = ({ text }, index) =>
      keyButton(
        index < 9 && String(index + 1),
        el("span", { class: "text" }, withEmoticon(text)),
        () => (question?.editing ? answer(() => edit(index)) : send(text)),
        { class: step.suggest && index === 0 ? "keyed suggested" : "keyed" },
      );
    const groups = [...new Set(wordings.map(({ group }) => group))];
    const listed = (name) => {
      const kinds = [...new Set(wordings.filter(({ group, kind }) => group === name && kind).map(({ kind }) => kind))];
      const heading = (groups.length > 1 || name !== "plain") && el("h3", {}, name, kinds.length > 0 && el("span", {}, ` · ${kinds.join(", ")}`));
      return el("div", { class: "strategy" }, heading, wordings.map((wording, index) => wording.group === name && option(wording, index)));
    };
    return el("div", { class: "wordings" }, groups.map(listed));
  }

  function controls() {
    if (question) {
      const buttons = question.answers.map(([key, label, run]) => label != null && keyButton(key, label, () => answer(run)));
      const row = el("div", { class: "row" }, buttons, keyButton("Esc", "Cancel", () => answer()));
      return el("div", { class: "picker", role: "group", "aria-label": question.title }, el("p", { role: "status" }, question.title), row);
    }
    const pressed = (...events) => ({ "aria-pressed": String(events.includes(step.move.event)) });
    return el(
      "div",
      { class: "row choices" },
      keys.enter && keyButton("Enter", "Send the first", keys.enter, { class: "keyed primary" }),
      keyButton("M", "Others", keys.m),
      keys.f && keyButton("F", `Emoticon ${emoticon}`, keys.f),
      keys.d && keyButton("D", "Edit", keys.d),
      editor && [keyButton("S", division ? "Enter a split" : "Sign", keys.s, pressed("sign", "select")), keyButton("W", "Walk away", keys.w, pressed("walk_away"))],
    );
  }

  function render() {
    const { move, share } = step;
    const notes = [CUES[move.notes.cue] ?? PURPOSES[move.kind], move.notes.solicited && `solicits ${move.notes.solicited}`, EVENTS[move.event]].filter(Boolean);
    // The split is drawn, so its acts need no badges.
    const acts = editor ? [] : move.acts.filter(({ value }) => !share || value == null);
    fill(title, "Choose the reply ", share ? acts.map(actBadge) : null, notes.map((note) => el("span", { class: "badge info" }, note)));
    fill(split, share ? screenOf(chat.panel).staffSplit(chat.panel, share) : acts.map(actBadge));
    options.setAttribute("aria-busy", String(step.draw < wantedDraw));
    fill(options, wordingList(), controls());
  }

  render();
  return {
    element: el(
      "div",
      {},
      title,
      split,
      editor && !chat.models && editor.element,
      options,
      step.edit && el("div", { class: "composer" }, box, el("button", { type: "button", click: () => send(box.value.trim()) }, "Send")),
    ),
    // Social wordings need the whole column, so the move's editor goes below the chat.
    aside: editor && chat.models ? editor.element : null,
    shown: () => before && box.value && box.focus(),
    update(next) {
      if (next.draw === step.draw) return;
      step = next;
      if (editor && step.draw >= wantedDraw) editor.show(step.move.acts);
      render();
    },
    handleKey(event) {
      if (question) {
        const found = question.answers.find(([key]) => key === event.key);
        if (found || event.key === "Escape") answer(found?.[2]);
        return event.key !== "Tab";
      }
      if (editor && editor.handleKey(event)) return true;
      const run = /^[1-9]$/.test(event.key) ? () => send(step.wordings[event.key - 1]?.text) : keys[event.key.toLowerCase()];
      if (run) run();
      return Boolean(run);
    },
  };
}
