// Binds the keys, the buttons and the two dialogs to the desk.
import { keyButton } from "../act-editor.js";
import { byId, composing, fill } from "../dom.js";
import { stored } from "../stored.js";
import { Desk } from "./desk.js";
import { placeName, turnOf } from "./slots.js";

const brief = JSON.parse(byId("brief").textContent);
const desk = new Desk(brief);
const [guide, comment, commentText] = ["guide", "comment", "comment-text"].map(byId);
const onSheet = (command) => () => desk.sheet && command();
const turnPage = (step) => byId("transcript").scrollBy(0, 0.8 * step * byId("transcript").clientHeight);

// The comment that is being written. The desk may move on meanwhile, and the page may be reloaded.
const draft = stored(`${brief.storage}:comment`, null);

function showComment({ turn, text }) {
  byId("comment-title").textContent = `Comment on ${brief.kind === "compare" ? "this pair" : placeName(turn)}`;
  commentText.value = text;
  comment.showModal();
}

function openComment() {
  const turn = turnOf(desk.slot);
  draft.set({ token: desk.sheet.token, turn, text: desk.sheet.comments[`note:${turn ?? ""}`] ?? "" });
  showComment(draft.get());
}

function closeComment(save) {
  const { token, turn } = draft.get();
  comment.close();
  // A sheet that is not at hand gets the comment from the outbox or the server when it comes.
  if (save) desk.comment(desk.pile.sheets.get(token) ?? { token, turns: [], comments: {} }, turn, commentText.value);
  draft.set(null);
}

function openGuide() {
  guide.showModal();
  guide.focus();
}

// No command is a letter or a digit: those belong to the labels.
const COMMANDS = {
  Enter: onSheet(() => desk.confirm()),
  ArrowDown: onSheet(() => desk.move(1)),
  ArrowUp: onSheet(() => desk.move(-1)),
  Home: onSheet(() => desk.move(-Infinity)),
  End: onSheet(() => desk.move(Infinity)),
  PageDown: () => turnPage(1),
  PageUp: () => turnPage(-1),
  Delete: onSheet(() => desk.clear()),
  " ": onSheet(() => desk.tryVote()),
  "-": onSheet(() => desk.skip()),
  ";": onSheet(openComment),
  ",": () => desk.leaf(-1),
  ".": () => desk.leaf(1),
  "?": openGuide,
};

// A layout without Latin letters has its undo where Z would be.
const isZ = ({ key, code }) => (/^[a-z]$/i.test(key) ? key.toLowerCase() === "z" : code === "KeyZ");

// Returns true if the key was used.
function handleKey(event) {
  const { key, target } = event;
  const typing = target.matches("textarea") || (target.matches("input") && target.value !== "");
  // AltGr reports Ctrl and Alt, and only types a character.
  if ((event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph")) {
    if (key === "Enter" && desk.sheet) desk.finish();
    else if (isZ(event) && !event.shiftKey && !typing) desk.undo();
    else return false;
    return true;
  }
  if (event.altKey && !/^Arrow(Left|Right)$/.test(key)) return false;
  if (target.matches("button, a") && (key === "Enter" || key === " ")) return false;
  // A key that is held down must not label one turn after another.
  if (event.repeat && !typing && (key.length === 1 || key === "Enter")) return true;
  if (desk.editor?.handleKey(event)) return true;
  if (!typing && /^\d$/.test(key) && desk.slot && !target.matches("input")) desk.say(`${key} is not an answer to this question, so nothing was given.`);
  if (typing || !(key in COMMANDS)) return false;
  COMMANDS[key]();
  return true;
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  // The focus stays in the guide for a moment after it has closed.
  const atDesk = target.closest("dialog") ? guide.contains(target) && !guide.open : target === document.body || target.closest(".desk");
  if (atDesk && !composing(event) && handleKey(event)) event.preventDefault();
});

commentText.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || composing(event)) return;
  event.preventDefault();
  closeComment(true);
});
commentText.addEventListener("input", () => draft.set({ ...draft.get(), text: commentText.value }));
comment.addEventListener("cancel", () => draft.set(null));
comment.addEventListener("submit", (event) => closeComment(event.submitter.value === "save"));
for (const dialog of [guide, comment]) dialog.addEventListener("close", () => desk.focus());

const tool = (key, words, command) =>
  keyButton(key, words, () => {
    command();
    desk.focus();
  });
fill(
  byId("tools"),
  tool("Ctrl+Z", "Undo", () => desk.undo()),
  tool(",", "Back", COMMANDS[","]),
  tool(".", "Next", COMMANDS["."]),
  tool("-", "Skip", COMMANDS["-"]),
  tool(";", "Comment", COMMANDS[";"]),
  tool("?", "Guide", openGuide),
);
if (draft.get()) showComment(draft.get());
else if (brief.first && byId("guidelines")) openGuide();
