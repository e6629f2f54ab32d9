// The division game's screen: the items, drawn, and the form in which a side enters its share.
import { el, fill } from "../dom.js";

const counted = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;

// The first `taken` are drawn in full, and the rest faded.
function drawn({ name, count }, size, taken = count) {
  const src = new URL(`../../img/${name}.svg`, import.meta.url);
  const one = (_, index) => el("img", { src, alt: "", width: size, height: size, class: index >= taken && "left-over" });
  return el("span", { class: "drawn", role: "img", "aria-label": counted(count, name) }, Array.from({ length: count }, one));
}

export const howToSettle =
  "When you agree, press “Enter the split” and enter what you take. You both score 0 unless your entries fit together.";

export const title = () => "Share the items";

export const tally = (panel) => [
  ["most", "All are worth", counted(panel.items.reduce((sum, { count, points }) => sum + count * points, 0), "point")],
];

export const card = (panel) =>
  panel.items.map((item) =>
    el("div", { class: "pile" }, drawn(item, 48), el("p", {}, `${counted(item.count, item.name)}: `, el("strong", {}, counted(item.points, "point")), item.count > 1 && " each")));

export const staffCard = (panel) =>
  panel.items.map((item) =>
    el(
      "div",
      { class: "pile" },
      drawn(item, 28, item.proposed ?? item.count),
      el("p", { class: "small" }, `${counted(item.points, "point")} each · `, item.proposed == null ? "not discussed" : `gets ${item.proposed} of ${item.count}`),
    ));

export const reminder = (panel) =>
  el("p", { class: "pile-strip" }, panel.items.map((item) => el("span", {}, drawn(item, 20), ` ${item.points} pt${item.count > 1 ? " each" : ""}`)));

export const settleButton = (panel) => ({ label: "Enter the split", ready: panel.partner_entered, done: Boolean(panel.entry) });

export function settleDialog(panel) {
  const entry = Object.fromEntries(panel.items.map(({ name }) => [name, 0]));
  const score = el("strong", {}, "0");
  const pile = (item) => {
    const [picture, count] = [el("span", {}, drawn(item, 32, 0)), el("output", { "aria-label": `${item.name}s that you take` }, "0")];
    const step = (by) => () => {
      entry[item.name] = Math.max(0, Math.min(item.count, entry[item.name] + by));
      count.textContent = entry[item.name];
      fill(picture, drawn(item, 32, entry[item.name]));
      score.textContent = panel.items.reduce((sum, { name, points }) => sum + entry[name] * points, 0);
    };
    const button = (sign, by, label) => el("button", { type: "button", "aria-label": label, click: step(by) }, sign);
    return el("div", { class: "pile" }, picture, el("span", { class: "row" }, button("−", -1, `One ${item.name} fewer`), count, button("+", 1, `One more ${item.name}`)));
  };
  return {
    title: "What do you take?",
    body: [panel.items.map(pile), el("p", {}, "That is worth ", score, " to you. It counts only if your partner enters exactly the rest.")],
    confirm: "Enter",
    press: () => ({ event: "select", entry }),
  };
}
