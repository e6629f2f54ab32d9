// Says when the design has edits that are not saved, and asks before they are thrown away.
const form = () => document.getElementById("designer");
let submitting = false;

document.addEventListener("input", (event) => {
  if (!form().contains(event.target)) return;
  form().dataset.unsaved = "";
  document.getElementById("unsaved").hidden = false;
});
document.addEventListener("submit", (event) => {
  submitting = event.target === form();
});
addEventListener("beforeunload", (event) => {
  if ("unsaved" in form().dataset && !submitting) event.preventDefault();
});
