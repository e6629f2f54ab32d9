// What stands beside the dialogue when no question is being asked, and the bar above it.
import { keyButton } from "../act-editor.js";
import { byId, el, fill } from "../dom.js";
import { missing, placeName, turnOf } from "./slots.js";

export function missingWords(sheet) {
  const places = [...new Set(missing(sheet).map(turnOf))].map(placeName);
  return `Still missing: ${places.slice(0, 12).join(", ")}${places.length > 12 ? ` and ${places.length - 12} more` : ""}.`;
}

export function endPanel(sheet, proceed) {
  const part = (title, words, action) => [el("h2", {}, title), el("p", {}, words), action && keyButton("Enter", action, proceed)];
  if (sheet.feedback) {
    const { right, marked } = sheet.feedback;
    const words = right === marked ? "Every answer matches the key." : "The expected answers stand under their turns. ↑ and ↓ go from one to the next.";
    return part(`${right} of ${marked} right`, words, "Go on");
  }
  if (sheet.practice && sheet.state === "done") return part("Marking…", "Your feedback comes from the server.");
  if (missing(sheet).length) return part("Not complete", missingWords(sheet), "Go to the first");
  if (sheet.state === "done") return part("Accepted", "Any change that you make is saved at once.", "Go on");
  return part("Complete", "Every question has an answer.", "Accept the dialogue");
}

export function restingPanel({ standing, outbox }) {
  const { right, marked, needed } = standing?.practice ?? {};
  const stages = {
    finished: ["You are done", "There is nothing more for you in this queue."],
    waiting: ["Nothing is free just now", "Others hold the remaining dialogues. If they give one back, it appears here."],
    paused: ["This queue is paused", "Work appears here when a researcher resumes it."],
    failed: ["The practice was not passed", `${right} of your ${marked} answers matched, and ${needed}% are needed. A researcher can let you try again.`],
  };
  const waiting = ["Waiting for the server", "The next dialogue appears as soon as it answers."];
  const [title, words] = outbox.trouble ? ["Nothing can be loaded", outbox.trouble] : (!outbox.actions.length && stages[standing?.stage]) || waiting;
  return el("div", { class: "empty" }, el("h2", {}, title), el("p", {}, words), el("p", {}, "Press ", el("kbd", {}, ","), " to look back at your work."));
}

export function showFacts(sheet) {
  const facts = sheet?.facts ?? [];
  byId("facts").hidden = !facts.length;
  fill(byId("facts"), el("h2", {}, "Scenario"), el("dl", { class: "definitions" }, facts.map(([name, text]) => [el("dt", {}, name), el("dd", {}, text)])));
}

export function showStanding({ standing, outbox }, sheet) {
  const unsent = outbox.actions.length;
  const state = outbox.trouble ? "offline" : unsent ? "saving" : standing ? "saved" : "loading";
  const saving = byId("saving");
  saving.dataset.state = state;
  saving.className = `badge ${{ offline: "warning", saved: "success" }[state] ?? ""}`;
  saving.textContent = { offline: `${unsent} unsent`, saving: "Saving…", saved: "Saved", loading: "Loading…" }[state];
  const kept = outbox.durable ? "Your work is kept in this browser, and is sent as soon as it can be." : "Keep this tab open: the browser cannot store your work.";
  const trouble = outbox.trouble ? `${outbox.trouble} ${unsent ? kept : ""}` : "";
  if (byId("trouble").textContent !== trouble) byId("trouble").textContent = trouble;
  byId("trouble").hidden = !trouble;
  const badge = sheet && (sheet.practice ? "Practice" : { done: "Accepted", skipped: "Skipped" }[sheet.state]);
  const answered = sheet && !sheet.pair && el("span", { class: "badge", title: "Questions answered" }, `${sheet.asks.length - missing(sheet).length}/${sheet.asks.length}`);
  fill(byId("place"), sheet && `${sheet.pair ? "Pair" : "Dialogue"} ${sheet.number} `, badge ? el("span", { class: "badge info" }, badge) : answered);
  if (!standing) return;
  Object.assign(byId("bar"), { max: standing.done + standing.left || 1, value: standing.done });
  byId("count").textContent = `${standing.done} done, ${standing.left} to go`;
}
