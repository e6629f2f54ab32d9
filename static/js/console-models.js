// What the agent remembers of this worker and of itself. `games` ends with the one that is open.
import { el } from "./dom.js";

const MOODS = { positive: "good", neutral: "", negative: "warning" };
const RECENT = 3;

const items = (share) =>
  Object.entries(share).filter(([, count]) => count).map(([item, count]) => `${count} ${item}${count === 1 ? "" : "s"}`).join(", ") || "nothing";

function tastes({ preferences }, wants = "wants") {
  const named = (liked) => Object.keys(preferences).filter((item) => preferences[item] === liked).map((item) => `${item}s`).join(", ");
  return [named(true) && `${wants} ${named(true)}`, named(false) && `no use for ${named(false)}`].filter(Boolean).join("; ");
}

function past(game) {
  const result = game.result === "deal" ? ["Deal", `, agent ${game.agent_points} pts. Worker: ${items(game.user_share)}`] : [game.result ? "No deal" : "Unfinished"];
  return el("li", {}, el("strong", {}, result[0]), result[1], tastes(game) !== "" && el("span", { class: "muted" }, ` (${tastes(game, "wanted")})`));
}

export function modelsCard(games) {
  const [now, earlier] = [games.at(-1), games.slice(0, -1)];
  const entry = (name, ...value) => [el("dt", {}, name), el("dd", {}, value)];
  const moods = now.moods.slice(-RECENT).map((mood) => [el("span", { class: `badge ${MOODS[mood]}` }, mood), " "]);
  return el(
    "div",
    { class: "models" },
    el("h2", {}, `User model · game ${games.length}`),
    el(
      "dl",
      {},
      entry("Preferences", tastes(now) || "none stated yet"),
      entry("Sentiment, latest last", moods.length ? moods : "nothing said yet"),
      entry("Acts", now.acts.slice(-RECENT).map((acts) => acts.join("+") || "none").join(" → ") || "none yet"),
      entry("The agent’s strategies", now.strategies.slice(-RECENT).join(" → ") || "none yet"),
    ),
    earlier.length > 0 && [el("h2", {}, "Earlier games"), el("ol", {}, earlier.map(past))],
  );
}
