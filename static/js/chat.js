// The worker's chat.
import { byId, composing, el, fill, followEnd } from "./dom.js";
import { issuePanel, points } from "./issue-panel.js";
import { Line } from "./line.js";
import { stored } from "./stored.js";

const { socket: path, limit } = byId("game").dataset;
const [box, log, scroller] = [byId("message"), byId("log"), byId("scroller")];
const draft = stored(`draft:${path}`, "");
const WARN_IDLE_SECONDS = 60;
const SHOWN_OFFERS = 3;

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
  const who = turn.mine ? "You" : `The ${latest.panel.partner}`;
  if (turn.event) {
    const did = { sign: "signed", walk_away: "walked away", offer: `put forward ${turn.terms}` }[turn.event];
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
  const offer = state.offer_buttons && !result && ((issue, value) => line.post({ type: "offer", issue, value }));
  const agreed = panel.issues.filter((issue) => issue.agreed);
  fill(byId("issues"), issuePanel(panel, { offer }));
  byId("offer-help").hidden = !offer;
  byId("opening-hint").hidden = turns.length > 0;
  byId("time-pressure").hidden = !panel.time_pressure;
  byId("score").textContent = points(result?.score ?? panel.score);
  byId("agreed-count").textContent = `${agreed.length} of ${panel.issues.length}`;
  for (const node of document.querySelectorAll("[data-walk-away]")) node.textContent = points(panel.walk_away);
  const offered = panel.issues.filter((issue) => issue.theirs);
  const badge = ({ name, theirs }) => el("span", { class: "badge warning", title: name }, `${theirs.text} = ${points(theirs.points)} points`);
  fill(byId("on-offer"), offered.slice(0, SHOWN_OFFERS).map(badge), offered.length > SHOWN_OFFERS && el("span", { class: "badge" }, "more on your scorecard"));
  byId("on-offer").hidden = Boolean(result) || !byId("on-offer").childElementCount;
  byId("sign").classList.toggle("primary", panel.partner_signed || agreed.length === panel.issues.length);
  byId("sign").disabled = panel.signed && state.offer_buttons;
  byId("sign").textContent = byId("sign").disabled ? "Waiting for their signature" : "Sign the deal";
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
  post({ type: "say", text, signals: signals && { ...counts, typing_ms: Math.max(0, Date.now() - since) } });
  signals = null;
  setDraft("");
}

function showTab(name) {
  byId("game").dataset.tab = name;
  for (const tab of document.querySelectorAll("[data-show]")) tab.setAttribute("aria-pressed", tab.dataset.show === name);
}

function askToSign() {
  const { panel } = state;
  if (panel.unsettled.length) return warn(`Agree on these before you sign: ${panel.unsettled.join(", ")}.`);
  const term = (issue) => issue.agreed ?? issue.values.find((value) => value.text === issue.default);
  const left = panel.issues.filter((issue) => !issue.agreed).reduce((sum, issue) => sum + term(issue).points, 0);
  fill(
    byId("terms"),
    panel.issues.map((issue) =>
      el("tr", {}, el("th", { scope: "row" }, issue.name), el("td", {}, term(issue).text), el("td", { class: "number" }, points(term(issue).points)))),
  );
  byId("terms-score").textContent = points(panel.score + left);
  byId("sign-dialog").dataset.seen = state.count;
  byId("sign-dialog").showModal();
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
byId("sign").addEventListener("click", () => state && askToSign());
byId("confirm-sign").addEventListener("click", () => {
  post({ type: "press", event: "sign", seen: Number(byId("sign-dialog").dataset.seen) });
  showTab("chat");
});
byId("confirm-walk").addEventListener("click", () => post({ type: "press", event: "walk_away" }));
for (const opener of document.querySelectorAll("[data-open]")) opener.addEventListener("click", () => byId(opener.dataset.open).showModal());
for (const tab of document.querySelectorAll("[data-show]")) tab.addEventListener("click", () => showTab(tab.dataset.show));
setInterval(tick, 250);
followEnd(scroller);
byId("playing").disabled = false;
// On a phone, focus would raise the keyboard over the opening message.
if (matchMedia("(pointer: fine)").matches) box.focus();
