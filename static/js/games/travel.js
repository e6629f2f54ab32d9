// The travel game's screen: the package, its amenities, this side's limit, and the total as it stands.
import { el, points } from "../dom.js";

function money(panel, amount) {
  const digits = points(Math.abs(amount));
  return (amount < 0 ? "−" : "") + (/\p{L}$/u.test(panel.currency) ? `${digits} ${panel.currency}` : panel.currency + digits);
}

const buying = (panel) => panel.role === "traveler";
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const chosen = (panel) => panel.amenities.filter((amenity) => amenity.chosen);
const limitName = (panel) => (buying(panel) ? "Your budget" : "Your lowest price");
const offered = (panel) => buying(panel) || panel.bid != null;
const figure = (name, value) => el("div", {}, el("dt", {}, name), el("dd", {}, value));

export const howToSettle = "When you agree on the extras and the price, press “Confirm deal”. It counts once you have both confirmed.";

export const events = { sign: "confirmed the deal" };

export const title = (panel) => (buying(panel) ? "You buy" : "You sell");

export const tally = (panel, result) => [
  ["total", result?.status === "deal" ? "Agreed" : buying(panel) ? "Their price" : "Their offer", offered(panel) ? money(panel, panel.price) : "–"],
  ["limit", buying(panel) ? "Budget" : "Your lowest", money(panel, panel.limit)],
];

// What this side would score by taking the partner's price now.
function verdict(panel) {
  if (!offered(panel)) return el("span", { class: "badge" }, "No offer yet");
  const gap = money(panel, Math.abs(panel.score));
  if (panel.score < 0) return el("span", { class: "badge warning" }, buying(panel) ? `${gap} over budget` : `${gap} too low`);
  return el("span", { class: "badge success" }, `A deal now scores ${points(panel.score)}`);
}

function figures(panel) {
  const [own, theirs] = buying(panel) ? [panel.bid, panel.ask] : [panel.ask, panel.bid];
  const shown = (amount) => (amount == null ? "–" : money(panel, amount));
  return el(
    "dl",
    { class: "prices" },
    figure(buying(panel) ? "Their price" : "Their offer", shown(theirs)),
    figure(buying(panel) ? "Your offer" : "Your price", shown(own)),
    figure(limitName(panel), shown(panel.limit)),
  );
}

function amenityRow(panel, amenity, { post } = {}) {
  const { name, description, price, taste, worth, proposed } = amenity;
  const verb = amenity.chosen ? "Remove" : "Add";
  const click = () => post({ type: "offer", issue: verb.toLowerCase(), value: name });
  const liking = taste && `${taste === "like" ? "You like it" : "You dislike it"}: worth ${money(panel, worth)} to you`;
  return el(
    "li",
    { class: amenity.chosen && "chosen" },
    el(
      "div",
      {},
      el("strong", {}, name),
      proposed && [" ", el("span", { class: "badge info" }, amenity.chosen ? "they added it" : "they took it out")],
      description && el("p", { class: "muted small" }, capital(description)),
      liking && el("p", {}, el("span", { class: `badge ${taste === "like" ? "success" : "error"}` }, liking)),
    ),
    el("span", { class: "cost" }, money(panel, price)),
    post && el("button", { type: "button", "aria-label": `${verb} ${name}`, click }, verb),
  );
}

function amenities(panel, options) {
  const group = (heading, wanted) => {
    const rows = panel.amenities.filter((amenity) => amenity.chosen === wanted).map((amenity) => amenityRow(panel, amenity, options));
    return rows.length > 0 && [el("h3", {}, heading), el("ul", { class: "amenities" }, rows)];
  };
  return [group("Extras in the package", true), group("Extras that can be added", false)];
}

function basics(panel) {
  const { aspects = [], services = [] } = panel.package;
  const rows = [...aspects, ...services].map(({ name, description = "" }) => el("li", {}, el("strong", {}, name), description && `: ${description}`));
  return rows.length > 0 && [el("h3", {}, "Always included"), el("ul", { class: "basics small" }, rows)];
}

// Kept across redraws, which would otherwise wipe a half-typed price.
const priceBox = el("input", { id: "own-price", type: "number", min: 1, step: "any", inputmode: "decimal", required: true });

function priceForm(post) {
  const submit = (event) => {
    event.preventDefault();
    post({ type: "offer", issue: "price", value: Number(priceBox.value) });
    priceBox.value = "";
  };
  if (document.activeElement === priceBox) queueMicrotask(() => priceBox.focus());
  return el("form", { class: "row own-price", submit }, el("label", { for: "own-price", class: "small" }, "If a price was misread, enter it:"), priceBox, el("button", {}, "Offer"));
}

export const card = (panel, post) => [
  el("section", { class: "package" }, el("h3", {}, panel.package.name), panel.package.description && el("p", { class: "muted" }, capital(panel.package.description)), figures(panel), el("p", {}, verdict(panel), " ", el("span", { class: "muted small" }, `List price ${money(panel, panel.list_price)}`)), post && priceForm(post)),
  amenities(panel, { post }),
  basics(panel),
  el("p", { class: "help" }, buying(panel)
    ? "You score what is left of your budget. It rises and falls by what each extra is worth to you, so drop what you dislike and add what you like."
    : "You score what you get above your lowest price, which rises and falls by the price of each extra."),
];

export const staffCard = (panel) => [
  el("section", { class: "package" }, el("h3", {}, panel.package.name), figures(panel), el("p", {}, verdict(panel))),
  amenities(panel),
  basics(panel),
];

export const reminder = (panel) =>
  el("p", { class: "package-strip" }, verdict(panel), " ", chosen(panel).length ? `with ${chosen(panel).map(({ name }) => name).join(", ")}` : "with no extras");

export const settleButton = (panel) => ({ label: "Confirm deal", ready: panel.partner_signed || panel.ask === panel.bid, done: panel.signed });

export function settleDialog(panel) {
  if (!offered(panel)) return { problem: "Your partner has not offered a price yet." };
  const price = money(panel, panel.price);
  if (panel.score < 0) return { problem: `${price} is ${buying(panel) ? "over your budget" : "under your lowest price"} of ${money(panel, panel.limit)}. Keep bargaining, or walk away.` };
  const names = chosen(panel).map(({ name }) => name);
  return {
    title: "Confirm this deal?",
    body: [
      el("p", {}, el("strong", {}, panel.package.name), " for ", el("strong", {}, price), names.length ? ", with:" : ", with no extras."),
      names.length > 0 && el("ul", {}, names.map((name) => el("li", {}, name))),
      el("p", {}, "You would score ", el("strong", {}, points(panel.score)), " points."),
    ],
    confirm: "Confirm",
    press: () => ({ event: "sign" }),
  };
}
