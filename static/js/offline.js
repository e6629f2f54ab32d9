// Keeps a worker's answers on the page when there is no connection to send them over.
import { el } from "./dom.js";

const notice = el("p", { class: "notice warning", role: "alert" });

document.addEventListener("submit", (event) => {
  if (navigator.onLine) return;
  event.preventDefault();
  notice.textContent = "You are offline, so nothing was sent. Your answers are still here. Try again when you are connected.";
  event.target.append(notice);
  notice.scrollIntoView({ block: "nearest" });
});
addEventListener("online", () => notice.remove());
