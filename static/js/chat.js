// The worker's chat.
import { byId, composing, el, fill, followEnd, points } from "./dom.js";
import { screenOf } from "./games/index.js";
import { Line } from "./line.js";
import { stored } from "./stored.js";

const { socket: path, limit } = byId("game").dataset;
const [box, log, scroller] = [byId("message"), byId("log"), byId("scroller")];
const draft = stored(`draft:${path}`, "");
const WARN_IDLE_SECONDS = 60;

let turns = []; // All that the server has sent.
let latest = null; // Its newest state.
let state = null; // The state on screen, which lags while the partner seems to be typing.
let shown = 0;
let sentAt = 0;
let partnerTypingUntil = 0;
let revealTimer = null;
let signals = null;
let typingToldAt = 0;

const line = new Line(path, {
  open: () => line.tell({ type: "sync", since: turns.length }),
  status(name) {
    byId("connection").hidden = name === "online";
    if (name === "gone") location.assign(byId("continue").href);
  },
  outbox: renderPending,
  refused(reason, message) {
    warn(reason);
    if (message?.text) setDraft([message.text, box.value].filter(Boolean).join("\n"));
  },
  message(data) {
    if (data.type === "state") receive(data);
    else if (data.type === "typing") partnerTypingUntil = Date.now() + 3500;
    else if (data.type === "ping" && (data.count !== latest?.count || data.ended !== Boolean(latest.result))) {
      line.tell({ type: "sync", since: turns.length });
    }
  },
});

function receive(next) {
  if (next.since > turns.length) return line.tell({ type: "sync", since: turns.length });
  if (next.count < turns.length || (latest?.result && !next.result)) return;
  turns = [...turns.slice(0, next.since), ...next.turns];
  latest = { ...next, at: Date.now() };
  for (const turn of next.turns) {
    if (turn.mine) line.settle(turn.key);
    else partnerTypingUntil = 0;
  }
  reveal();
}

// A reply that comes at once waits as long as a quick typist would need, so that fast and slow
// replies look alike.
function reveal() {
  clearTimeout(revealTimer);
  for (; shown < turns.length; shown += 1) {
    const turn = turns[shown];
    const wait = turn.mine || latest.offer_buttons ? 0 : sentAt + Math.min(1800, 600 + 12 * turn.text.length) - Date.now();
    if (wait > 0) {
      revealTimer = setTimeout(reveal, wait);
      break;
    }
    log.append(bubble(turn));
  }
  if (shown === turns.length) {
    state = latest;
    renderState();
  }
  renderPending();
}

function bubble(turn, note) {
  const who = turn.mine ? "You" : "Your partner";
  if (turn.event) {
    const did = { sign: "signed", select: "entered the split", walk_away: "walked away", offer: `put forward ${turn.terms}`, ...(latest && screenOf(latest.panel).events) }[turn.event];
    return el("li", { class: "event" }, `${who} ${did}${note ? "…" : "."}`);
  }
  return el(
    "li",
    { class: `bubble ${turn.mine ? "mine" : "theirs"}` },
    el("span", { class: "visually-hidden" }, `${who}: `),
    el("span", { class: "text" }, turn.text),
    note && el("small", {}, note),
  );
}

function renderPending() {
  const asTurn = (message) =>
    message.type === "offer" ? { event: "offer", terms: `${message.issue}: ${message.value}` } : message;
  fill(byId("pending"), line.outbox.map((message) => bubble({ ...asTurn(message), mine: true }, "Sending…")));
  tick();
}

function renderState() {
  const { panel, result } = state;
  const screen = screenOf(panel);
  const buttons = state.offer_buttons && !result && ((message) => line.post(message));
  byId("title").textContent = screen.title(panel);
  fill(byId("tally"), screen.tally(panel, result).map(([id, name, value]) => el("div", {}, el("dt", {}, name), el("dd", { id }, value))));
  fill(byId("card"), screen.card(panel, buttons));
  fill(byId("reminder"), screen.reminder(panel));
  byId("how-to-settle").textContent = screen.howToSettle;
  byId("opening-hint").hidden = turns.length > 0;
  for (const node of document.querySelectorAll("[data-walk-away]")) node.textContent = points(panel.walk_away);
  const { label, ready, done } = screen.settleButton(panel);
  const waiting = done && state.offer_buttons;
  Object.assign(byId("settle"), { hidden: false, disabled: waiting, textContent: waiting ? "Waiting for your partner" : label });
  byId("settle").classList.toggle("primary", ready);
  byId("playing").hidden = Boolean(result);
  if (result && byId("result").hidden) {
    byId("result").hidden = false;
    byId("result-message").textContent = result.message;
    byId("result-score").textContent = result.score == null ? "" : `You scored ${points(result.score)} points.`;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    showTab("chat");
    byId("result").focus();
  }
}

function tick() {
  const typing = !state?.result && (latest?.typing || shown < turns.length || Date.now() < partnerTypingUntil);
  byId("typing").hidden = !typing;
  const left = (name) => Math.max(0, Math.round(latest?.clock?.[name] - (Date.now() - latest?.at) / 1000));
  const game = left("game");
  byId("clock").textContent = Number.isNaN(game) ? "" : `${Math.floor(game / 60)}:${String(game % 60).padStart(2, "0")} left`;
  byId("idle").hidden = !(left("idle") <= WARN_IDLE_SECONDS);
}

function warn(text) {
  byId("problem").textContent = text;
  byId("problem").hidden = !text;
}

function setDraft(text) {
  box.value = text;
  draft.set(text);
}

function post(message) {
  warn("");
  sentAt = Date.now();
  line.post(message);
}

function send() {
  const text = box.value.trim();
  const length = [...text].length;
  if (!text) return warn("Type a message first.");
  if (length > limit) return warn(`That message has ${length} characters. Shorten it to ${limit} or fewer.`);
  const { since, ...counts } = signals ?? {};
  post({ type: "say", text, seen: shown, signals: signals && { ...counts, typing_ms: Math.max(0, Date.now() - since) } });
  signals = null;
  setDraft("");
}

function showTab(name) {
  byId("game").dataset.tab = name;
  for (const tab of document.querySelectorAll("[data-show]")) tab.setAttribute("aria-pressed", tab.dataset.show === name);
}

function askToSettle() {
  const lastHeard = turns.slice(0, shown).findLast((turn) => !turn.mine && turn.text)?.text;
  const { problem, title, body, confirm, press } = screenOf(state.panel).settleDialog(state.panel, lastHeard);
  if (problem) return warn(problem);
  const seen = state.applied;
  byId("settle-title").textContent = title;
  fill(byId("settle-terms"), body);
  byId("confirm-settle").textContent = confirm;
  byId("confirm-settle").onclick = () => {
    post({ type: "press", seen, ...press() });
    showTab("chat");
  };
  byId("settle-dialog").showModal();
}

box.value = draft.get();
box.addEventListener("input", (event) => {
  draft.set(box.value);
  signals ??= { since: Date.now(), pasted_characters: 0, typed_characters: 0 };
  if (event.inputType === "insertText" || event.inputType === "insertCompositionText") signals.typed_characters += 1;
  if (state?.offer_buttons && Date.now() - typingToldAt > 2000) {
    typingToldAt = Date.now();
    line.tell({ type: "typing" });
  }
});
box.addEventListener("paste", (event) => {
  signals ??= { since: Date.now(), pasted_characters: 0, typed_characters: 0 };
  signals.pasted_characters += event.clipboardData.getData("text").length;
});
box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || composing(event)) return;
  event.preventDefault();
  send();
});
byId("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  send();
  box.focus();
});
byId("settle").addEventListener("click", askToSettle);
byId("confirm-walk").addEventListener("click", () => post({ type: "press", event: "walk_away" }));
for (const opener of document.querySelectorAll("[data-open]")) opener.addEventListener("click", () => byId(opener.dataset.open).showModal());
for (const tab of document.querySelectorAll("[data-show]")) tab.addEventListener("click", () => showTab(tab.dataset.show));
setInterval(tick, 250);
followEnd(scroller);
byId("playing").disabled = false;
// On a phone, focus would raise the keyboard over the opening message.
if (matchMedia("(pointer: fine)").matches) box.focus();
