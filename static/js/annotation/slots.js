// A slot is "FIELD:TURN": a scheme's ID, "text" or "pair", and a turn's number if it is about one.
export const fieldOf = (slot) => slot.split(":")[0];
export const turnOf = (slot) => (slot && !slot.endsWith(":") ? Number(slot.split(":")[1]) : null);
export const placeName = (turn) => (turn === null ? "the whole dialogue" : `turn ${turn + 1}`);

const ordered = (part) => (part && typeof part === "object" ? Object.entries(part).sort() : part);
const canonical = (value) => JSON.stringify(Array.isArray(value) ? value.map((part) => JSON.stringify(ordered(part))).sort() : value);

// True for two values that give one answer, in whatever order.
export const same = (a, b) => canonical(a) === canonical(b);

// The distinct answers among votes, the commonest first, each with those who gave it.
export function camps(votes = []) {
  const found = [];
  for (const { value, by } of votes) {
    const camp = found.find((other) => same(other.value, value));
    if (camp) camp.by.push(by);
    else found.push({ value, by: [by] });
  }
  return found.sort((a, b) => b.by.length - a.by.length);
}

// What Enter gives to a slot that has no answer yet: the proposal, or the majority's answer.
export function offered(sheet, slot) {
  const votes = sheet.votes?.[slot];
  const [largest] = camps(votes);
  return largest && 2 * largest.by.length > votes.length ? largest.value : sheet.proposals?.[slot]?.value;
}

export const missing = (sheet) => sheet.asks.filter((slot) => !(slot in sheet.answers));
