// The division game's screen: the items, drawn, and the form in which a side enters its share.
import { el, fill } from "../dom.js";

const counted = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;

const worth = (panel, share) => panel.items.reduce((sum, { name, points }) => sum + share[name] * points, 0);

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

export const card = (panel) => [
  panel.items.map((item) =>
    el("div", { class: "pile" }, drawn(item, 48), el("p", {}, `${counted(item.count, item.name)}: `, el("strong", {}, counted(item.points, "point")), item.count > 1 && " each"))),
  el("p", { class: "help" }, howToSettle),
];

export const staffCard = (panel) => [
  panel.items.map((item) =>
    el(
      "div",
      { class: "pile" },
      drawn(item, 22, item.proposed ?? item.count),
      el("p", { class: "small" }, el("strong", {}, `${item.points} each`), item.proposed != null && ` · gets ${item.proposed}`),
    )),
  panel.items.some(({ proposed }) => proposed != null) && el("p", { class: "muted small" }, "By the latest proposal."),
];

// For staff: the split in which the agent takes `share`.
export function staffSplit(panel, share) {
  const side = (label, taken) => {
    const piles = panel.items.filter(taken).map((item) => drawn({ name: item.name, count: taken(item) }, 20));
    return el("span", {}, label, piles.length ? piles : " nothing");
  };
  return [
    side(`Agent takes (${counted(worth(panel, share), "point")}):`, ({ name }) => share[name]),
    side("Worker gets:", ({ name, count }) => count - share[name]),
  ];
}

export const reminder = (panel) =>
  el("p", { class: "pile-strip" }, panel.items.map((item) => el("div", {}, drawn(item, 20), counted(item.points, "point"), item.count > 1 && " each")));

export const settleButton = (panel) => ({ label: "Enter the split", ready: panel.partner_entered, done: Boolean(panel.entry) });

// The dialog covers the chat on a phone, so it repeats the partner's last message.
export function settleDialog(panel, lastHeard) {
  const entry = Object.fromEntries(panel.items.map(({ name }) => [name, 0]));
  const score = el("strong", {}, "0 points");
  const pile = (item) => {
    const [picture, count] = [el("span", {}, drawn(item, 32, 0)), el("output", { "aria-label": `${item.name}s that you take` }, "0")];
    const step = (by) => () => {
      entry[item.name] = Math.max(0, Math.min(item.count, entry[item.name] + by));
      count.textContent = entry[item.name];
      fill(picture, drawn(item, 32, entry[item.name]));
      score.textContent = counted(worth(panel, entry), "point");
    };
    const button = (sign, by, label) => el("button", { type: "button", "aria-label": label, click: step(by) }, sign);
    return el("div", { class: "pile" }, picture, el("span", { class: "row" }, button("−", -1, `One ${item.name} fewer`), count, button("+", 1, `One more ${item.name}`)));
  };
  return {
    title: "What do you take?",
    body: [lastHeard && el("p", { class: "last-heard small" }, "Your partner wrote: ", el("q", {}, lastHeard)), panel.items.map(pile), el("p", {}, "That is worth ", score, " to you. It counts only if your partner enters exactly the rest.")],
    confirm: "Enter",
    press: () => ({ event: "select", entry }),
  };
}
