// The wizard's console: the list of chats, the open chat, and the step that waits in it.
import { actBadge } from "./act-editor.js";
import { modelsCard } from "./console-models.js";
import { readingForm } from "./console-reading.js";
import { noteRefusal, replyForm } from "./console-reply.js";
import { riskBadge, riskNote } from "./console-risk.js";
import { byId, el, fill, followEnd } from "./dom.js";
import { screenOf } from "./games/index.js";
import { Line } from "./line.js";
import { stored } from "./stored.js";

const DONE = { select: "entered a split", sign: "signed", walk_away: "walked away" };
const { socket: path, limit } = byId("console").dataset;
const capacity = stored("console:capacity", 4);
const drafts = stored(`drafts:${path}`, {});
// When a step is swapped under the wizard's hands, a key meant for the old one must not answer it.
const SETTLE_MS = 700;
// An unattended console would go on taking turns from other wizards, and letting workers in.
const MOST_MISSED = 3;
const ABSENT_MS = 20000;
// A key that was pressed twice must not decide another worker's turn unseen.
const BOUNCE_MS = 400;

let list = { chats: [], total: 0, wizards: 0, at: 0 };
let chat = null;
let form = null;
let formKey = null;
let formOf = {}; // The ids of the chat and the step that the form was built for.
let answered = null; // The step that was last decided here.
let opening = false;
let keysFrom = 0;
let typedIn = null; // The chat whose reply was being typed when its step was swapped.
let warningTimer = null;
let missed = 0; // Deadlines that passed here since the last key or click.
let seenAt = 0; // When that was.
let decided = {}; // The chat and the time of the last decision.

const line = new Line(path, {
  open() {
    // A request for other wordings may have been lost, and the form would wait for them.
    if (chat?.step?.kind === "choose") formKey = null;
    setDuty();
    open(chat?.id);
  },
  status(name) {
    byId("connection").hidden = name === "online";
    if (name === "gone") location.reload();
  },
  outbox: () => !line.outbox.length && follow(),
  refused(reason, message) {
    warn(reason);
    noteRefusal(message);
    answered = null;
    if (chat?.step?.kind === "choose") formKey = null;
    open(chat?.id);
  },
  message(data) {
    if (data.type === "list") {
      list = { ...data, at: Date.now() };
      renderList();
      const listed = list.chats.find(({ id }) => id === chat?.id);
      // The notice of a change may have been lost.
      if (chat && !chat.ending && !opening && listed?.step?.id !== chat.step?.id && !listed?.step) open(chat.id);
    } else if (data.type === "chat") {
      if (data.opened) opening = false;
      if (data.chat?.since) {
        if (data.chat.id !== chat?.id) return open(data.chat.id);
        data.chat.turns.unshift(...chat.turns.slice(0, data.chat.since));
        data.chat.vocabulary = chat.vocabulary;
      }
      showChat(data.chat);
    }
    if (data.type !== "ping") follow();
  },
});

const actions = {
  tell: (message) => line.tell(message),
  decide(message) {
    warn("");
    answered = message.step;
    decided = { chat: chat.id, at: Date.now() };
    line.post(message);
    renderStep();
  },
};

const holder = () => list.chats.find(({ step }) => step && step.id === chat?.step?.id)?.step.holder;

function open(id) {
  opening = true;
  line.tell({ type: "open", chat: id });
}

// A wizard with nothing in hand is taken to whoever has waited longest.
function follow() {
  if (opening || line.outbox.length || !byId("on-duty").checked || (form && holder() === "me")) return;
  // The answer is acknowledged before the list shows what came of it.
  if (list.chats.some(({ step }) => step && step.id === answered)) return;
  const free = list.chats.filter(({ step }) => step && step.holder !== "other");
  if (!free.length) return !chat && list.chats.length && open(list.chats[0].id);
  // Taking another turn would release the one that this wizard holds in a second tab.
  const held = free.find(({ step }) => step.holder === "me");
  if (held) return open(held.id);
  // A reply to the chat that is open stays with this wizard, who already knows it.
  const replyHere = free.some(({ id, step }) => id === chat?.id && step.kind === "choose");
  open(replyHere ? chat.id : undefined);
}

function setDuty() {
  capacity.set(Number(byId("capacity").value));
  line.tell({ type: "duty", on: byId("on-duty").checked, capacity: capacity.get() });
}

function countMissed() {
  missed += 1;
  if (missed < MOST_MISSED || Date.now() - seenAt < ABSENT_MS) return;
  byId("on-duty").checked = false;
  setDuty();
  warn(`You are off duty, because ${missed} turns in a row ran out of time. Tick “On duty” when you are back.`);
}

function warn(text, seconds) {
  clearTimeout(warningTimer);
  if (seconds) warningTimer = setTimeout(() => warn(""), seconds * 1000);
  byId("problem").textContent = text;
  byId("problem").hidden = !text;
}

function renderList() {
  const item = ({ id, study, step, automatic }) =>
    el(
      "li",
      {},
      el(
        "button",
        { type: "button", "aria-current": id === chat?.id && "true", click: () => open(id) },
        el("span", {}, el("strong", {}, `Chat ${id}`), el("small", { class: "muted" }, study)),
        step && step.holder !== "other"
          ? el("span", { class: "badge warning" }, step.kind === "choose" ? "reply " : "read ", el("span", { "data-waited": step.waited }))
          : el("span", { class: "muted small" }, step ? "another wizard" : automatic ? "automatic" : "their turn"),
      ),
    );
  fill(byId("chats"), list.chats.map(item));
  const waiting = list.chats.filter(({ step }) => step && step.holder !== "other").length;
  document.title = `${waiting ? `(${waiting}) ` : ""}Console · negolab`;
  byId("load").textContent = `${list.total} in progress · ${list.wizards} on duty`;
  byId("off-duty").hidden = byId("on-duty").checked;
  renderStep();
}

function showChat(next) {
  const lost = form && chat.id === next?.id && chat.step.id !== next.step?.id && chat.step.id !== answered;
  if (lost) {
    keysFrom = Date.now() + SETTLE_MS;
    if (!next.ending) warn(`Chat ${chat.id} moved on: the deadline passed, or the worker wrote again.`, 8);
    if (chat.step.seconds_left * 1000 - (Date.now() - chat.at) < SETTLE_MS) countMissed();
  }
  chat = next && { ...next, at: Date.now() };
  byId("no-chat").hidden = Boolean(chat);
  byId("open-chat").hidden = byId("side").hidden = !chat;
  if (chat) {
    const draft = draftOf(chat.id);
    if (chat.ending || chat.turns.slice(-2).some(({ text }) => draft.get().trim() && text.startsWith(draft.get().trim()))) draft.set(undefined);
    byId("chat-title").textContent = `Chat ${chat.id} · ${chat.study}`;
    byId("card-title").textContent = chat.agent ? "The agent’s scorecard" : `Scorecard of ${chat.panel.role}`;
    byId("risk").hidden = !chat.risk;
    fill(byId("risk"), chat.risk && riskBadge(chat.risk));
    fill(byId("log"), chat.turns.map(bubble));
    byId("scroller").scrollTop = byId("scroller").scrollHeight;
    fill(byId("card"), screenOf(chat.panel).staffCard(chat.panel));
    fill(byId("models"), chat.models && modelsCard(chat.models));
    byId("console").classList.toggle("social", Boolean(chat.models));
  }
  renderList();
}

// The division game's sides are only called a and b.
const nameOf = (speaker) => (chat.agent && speaker.length === 1 ? (speaker === chat.agent ? "agent" : "worker") : speaker);

function bubble(turn) {
  if (turn.event) return el("li", { class: "event" }, `${nameOf(turn.speaker)} ${DONE[turn.event] ?? turn.event.replace("_", " ")} `, turn.acts?.map(actBadge));
  const asked = chat.step?.kind === "understand" && chat.step.turn === turn.number;
  const notes = [turn.rephrases != null && "rephrase", turn.crossed && "sent before they saw the reply above", turn.unsure && "unsure, not applied", turn.strategy].filter(Boolean);
  return el(
    "li",
    { class: `said ${turn.speaker === chat.panel.role ? "by-agent" : ""} ${asked ? "asked" : ""}` },
    el("span", { class: "who" }, nameOf(turn.speaker)),
    el("div", {}, el("span", { class: "text" }, turn.text), el("div", { class: "acts" }, !(turn.speaker === chat.agent && chat.models) && turn.acts?.map(actBadge), notes.map((note) => el("span", { class: "badge info" }, note)), riskNote(chat.risk, turn.number))),
  );
}

function draftOf(id) {
  return { get: () => drafts.get()[id] ?? "", set: (text) => drafts.set({ ...drafts.get(), [id]: text }) };
}

function renderStep() {
  const step = chat?.step;
  const mine = step && step.id !== answered && holder() === "me";
  const key = mine ? step.id : null;
  if (key !== formKey || !key) {
    const typing = document.activeElement?.id === "own-reply";
    formKey = key;
    form = mine && (step.kind === "choose" ? replyForm(chat, actions, draftOf(chat.id), limit) : readingForm(chat, actions));
    fill(byId("step"), form ? form.element : el("p", { class: "muted" }, idleText()));
    fill(byId("move-editor"), form && form.aside);
    if (form) form.shown?.();
    // Letters that were meant for a reply must not land on the shortcuts of the next step.
    if (typing && formOf.step !== answered) [typedIn, keysFrom] = [formOf.chat, Date.now() + 2 * SETTLE_MS];
    if (form && typedIn === chat.id && Date.now() < keysFrom) byId("own-reply")?.focus();
    formOf = { chat: chat?.id, step: key };
  } else form.update?.(step);
  tick();
}

function idleText() {
  if (chat?.ending) return `This chat is over: ${chat.ending.toLowerCase()}.`;
  if (!chat?.step && !byId("on-duty").checked) return "You are only watching this chat.";
  if (!chat?.step) return "Nothing to do here until the worker writes. The next turn that needs you opens by itself.";
  if (chat.step.id === answered) return "Sending…";
  if (holder() === "other") return "Another wizard has this turn.";
  return byId("on-duty").checked ? "Taking this turn…" : "Go on duty to answer this turn.";
}

function tick() {
  for (const node of document.querySelectorAll("[data-waited]")) {
    node.textContent = `${Math.round(Number(node.dataset.waited) + (Date.now() - list.at) / 1000)} s`;
  }
  byId("deadline").hidden = !form;
  if (!form) return;
  const left = Math.max(0, chat.step.seconds_left - (Date.now() - chat.at) / 1000);
  byId("time-left").value = left / chat.step.seconds;
  byId("time-text").textContent = `Automatic in ${Math.ceil(left)} s`;
}

function move(by) {
  const index = list.chats.findIndex(({ id }) => id === chat?.id);
  const next = list.chats.at((index + by) % list.chats.length);
  if (next) open(next.id);
}

// Someone who types on without looking up sends nothing and sets off no shortcut until they pause.
function guardTyping(event) {
  if (Date.now() >= keysFrom) typedIn = null;
  if (typedIn == null) return;
  if (!event.target.matches("textarea")) keysFrom = Date.now() + SETTLE_MS * 2;
  else if (event.key === "Enter") {
    event.preventDefault();
    event.stopPropagation();
  }
}

document.addEventListener("keydown", guardTyping, true);
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("textarea, select")) return;
  if (event.key === "Enter" && event.target.matches("a:focus-visible, button:focus-visible")) return;
  if ((event.repeat && event.key !== "Backspace") || Date.now() < keysFrom) return;
  if (form && chat.id !== decided.chat && Date.now() - decided.at < BOUNCE_MS) return;
  const by = { j: 1, k: -1 }[event.key];
  if (form && form.handleKey(event)) event.preventDefault();
  else if (by) move(by);
});
// After a click, Enter should confirm the step and not press that button again.
byId("console").addEventListener("click", (event) => event.detail && event.target.closest("button, input")?.blur());
for (const sign of ["keydown", "pointerdown"]) document.addEventListener(sign, () => ([missed, seenAt] = [0, Date.now()]));
byId("capacity").value = capacity.get();
for (const id of ["on-duty", "capacity"]) {
  byId(id).addEventListener("change", () => {
    setDuty();
    if (byId("on-duty").checked) warn("");
    // Focus that stayed here would let a stray key end the duty, or change the number.
    byId(id).blur();
  });
}
setInterval(tick, 250);
followEnd(byId("scroller"));
