// Sends a question, and shows the answer, without leaving the chat or a half-filled form.
const POLL_MS = 5000;

const form = document.getElementById("help-form");
const thread = document.getElementById("help-thread");
const problem = form.querySelector(".field-error");
const answers = () => thread.querySelectorAll("[data-answer]");

async function refresh(options) {
  const html = await (await fetch(form.action, options)).text();
  const page = new DOMParser().parseFromString(html, "text/html");
  const fresh = page.getElementById("help-thread");
  const before = answers().length;
  if (fresh.innerHTML !== thread.innerHTML) thread.replaceChildren(...fresh.childNodes);
  if (answers().length > before && !thread.closest("dialog[open]")) announce([...answers()].at(-1));
  return page.getElementById("help-error")?.textContent ?? "";
}

function announce(answer) {
  const close = Object.assign(document.createElement("button"), { textContent: "Close" });
  const toast = Object.assign(document.createElement("div"), { className: "help-toast card" });
  toast.setAttribute("role", "alert");
  toast.append(answer.cloneNode(true), close);
  close.addEventListener("click", () => toast.remove());
  document.body.append(toast);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const sending = refresh({ method: "POST", body: new FormData(form) });
  problem.textContent = await sending.catch(() => "That was not sent. Please try again.");
  problem.hidden = !problem.textContent;
  if (problem.hidden) form.elements.text.value = "";
});

setInterval(() => {
  // A failed poll needs no handling: the next one asks again.
  if (thread.querySelector("[data-unanswered]")) refresh().catch(() => {});
}, POLL_MS);
