// The forecaster's risk of no deal: now, and after each recent message.
import { el } from "./dom.js";

export function riskBadge({ failed, now, turns, model }) {
  if (failed) return el("span", { class: "badge", title: `“${model}” could not be run` }, "No forecast");
  if (!now) return el("span", { class: "badge" }, "Risk of no deal: after the first message");
  const change = turns.length > 1 ? now.percent - turns.at(-2).percent : 0;
  return [
    el("span", { class: `badge ${now.tone}`, title: `Forecast by ${model}` }, "Risk of no deal ", el("strong", {}, `${now.percent}%`), ` · ${now.level}`),
    change !== 0 && el("span", { class: "muted" }, `${change > 0 ? "up" : "down"} ${Math.abs(change)}`),
  ];
}

export function riskNote(risk, number) {
  const after = risk?.turns.find((point) => point.number === number);
  return Boolean(after) && el("span", { class: "risk muted small" }, `risk ${after.percent}%`);
}
