// Shows what an edit took out and put in, word by word.
import { el } from "../dom.js";

// Past this many cells, the changed stretch is shown whole and typing stays quick.
const LARGEST_TABLE = 1_000_000;
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });
const tokens = (text) => [...segmenter.segment(text)].map(({ segment }) => segment);

// [kind, token] along the longest common subsequence; the kind is "same", "del" or "ins".
function align(a, b) {
  if (a.length * b.length > LARGEST_TABLE) return [["del", a.join("")], ["ins", b.join("")]];
  const common = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      common[i][j] = a[i] === b[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const steps = [];
  for (let i = 0, j = 0; i < a.length || j < b.length; ) {
    if (a[i] === b[j]) steps.push(["same", a[i++]]), j++;
    else if (j === b.length || (i < a.length && common[i + 1][j] >= common[i][j + 1])) steps.push(["del", a[i++]]);
    else steps.push(["ins", b[j++]]);
  }
  return steps;
}

export function wordDiff(before, after) {
  const steps = align(tokens(before), tokens(after));
  const nodes = [];
  let [removed, added] = ["", ""];
  const flush = () => {
    nodes.push(removed ? el("del", {}, removed) : null, added ? el("ins", {}, added) : null);
    [removed, added] = ["", ""];
  };
  steps.forEach(([kind, token], index) => {
    // A lone space between two changes joins them, so that a phrase reads as one.
    const bridge = token === " " && (removed || added) && (steps[index + 1]?.[0] ?? "same") !== "same";
    if (kind === "same" && !bridge) {
      flush();
      nodes.push(token);
      return;
    }
    if (kind !== "ins") removed += token;
    if (kind !== "del") added += token;
  });
  flush();
  return nodes;
}
