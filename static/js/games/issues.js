// The multi-issue game's screen: each value's points, what is agreed, and what is on offer.
import { el, points } from "../dom.js";

const SHOWN_OFFERS = 3;

export const howToSettle = "When the issues are agreed, press “Sign the deal”. It counts once you have both signed.";

export const title = (panel) => `You are the ${panel.role}`;

export const tally = (panel, result) => [
  ["agreed-count", "Agreed", `${panel.issues.filter((issue) => issue.agreed).length} of ${panel.issues.length}`],
  ["score", "Score", points(result?.score ?? panel.score)],
];

export const card = (panel, post) => [
  post && el("p", { class: "help" }, "Write your offers in the chat, or press a value to offer or accept it."),
  panel.time_pressure && el("p", { class: "help" }, "Each round of talk changes your score, so do not take too long."),
  el("div", { class: "issues" }, issues(panel, { offer: post && ((issue, value) => post({ type: "offer", issue, value })) })),
];

export const staffCard = (panel) => [
  el("p", { class: "help" }, `${points(panel.score)} points agreed. Walking away gives ${points(panel.walk_away)}.`),
  el("div", { class: "issues" }, issues(panel, { mine: panel.role, theirs: panel.partner })),
];

export function reminder(panel) {
  const offered = panel.issues.filter((issue) => issue.theirs);
  const badge = ({ name, theirs }) => el("span", { class: "badge warning" }, `${name}: ${theirs.text} = ${points(theirs.points)} points`);
  const more = offered.length > SHOWN_OFFERS && el("span", { class: "badge" }, "more on your scorecard");
  return offered.length > 0 && el("p", { class: "on-offer" }, offered.slice(0, SHOWN_OFFERS).map(badge), more);
}

export const settleButton = (panel) => ({
  label: "Sign the deal",
  ready: panel.partner_signed || panel.issues.every((issue) => issue.agreed),
  done: panel.signed,
});

export function settleDialog(panel) {
  if (panel.unsettled.length) return { problem: `Agree on these before you sign: ${panel.unsettled.join(", ")}.` };
  const term = (issue) => issue.agreed ?? issue.values.find((value) => value.text === issue.default);
  const score = panel.issues.reduce((sum, issue) => sum + (issue.agreed ? 0 : term(issue).points), panel.score);
  const row = (issue) =>
    el("tr", {}, el("th", { scope: "row" }, issue.name), el("td", {}, term(issue).text), el("td", { class: "number" }, points(term(issue).points)));
  return {
    title: "Sign this deal?",
    body: [
      el("table", { class: "small" }, el("caption", { class: "visually-hidden" }, "Terms and your points"), el("tbody", {}, panel.issues.map(row))),
      el("p", {}, "You would score ", el("strong", {}, points(score)), ` points. Walking away gives ${points(panel.walk_away)}.`),
    ],
    confirm: "Sign",
    press: () => ({ event: "sign" }),
  };
}

// With `offer`, each value is a button that calls offer(issue, value).
function issues(panel, { mine = "your offer", theirs = "their offer", offer } = {}) {
  return panel.issues.map((issue) => {
    const marks = [
      [issue.agreed, "agreed", "✓ agreed"],
      [issue.theirs, "theirs", theirs],
      [issue.mine, "mine", mine],
    ].filter(([value]) => value);
    const values = [...issue.values];
    for (const [value] of marks) if (!values.some((v) => v.text === value.text)) values.push(value);
    const row = (value) => {
      const [, look, mark] = marks.find(([marked]) => marked.text === value.text) ?? [];
      const parts = [
        el("span", { class: "value" }, value.text),
        mark && el("span", { class: "mark" }, mark),
        el("span", { class: "points" }, points(value.points), el("span", { class: "visually-hidden" }, " points")),
      ];
      if (!offer) return el("li", { class: look }, el("div", {}, parts));
      const click = () => offer(issue.name, issue.numeric ? parseFloat(value.text.replaceAll(",", "")) : value.text);
      const title = `${look === "theirs" ? "Accept" : "Offer"} ${value.text}`;
      return el("li", { class: look }, el("button", { type: "button", title, click, disabled: look === "agreed" || look === "mine" }, parts));
    };
    const status = issue.agreed
      ? el("span", { class: "badge success" }, "agreed")
      : el("span", { class: "badge" }, issue.default ? "open, optional" : "open");
    return el(
      "section",
      { class: "issue" },
      el("h3", {}, issue.name, " ", status),
      el("ul", {}, values.map(row)),
      issue.numeric && el("p", { class: "help" }, "You can also write any number in between."),
    );
  });
}
