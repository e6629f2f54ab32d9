// The multi-issue game's scorecard: each value's points, what is agreed, and what is on offer.
import { el } from "./dom.js";

export const points = (number) => number.toLocaleString("en", { maximumFractionDigits: 2 }).replace("-", "−");

// With `offer`, each value is a button that calls offer(issue, value).
export function issuePanel(panel, { mine = "your offer", theirs = "their offer", offer } = {}) {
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
