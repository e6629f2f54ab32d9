// Refuses an upload that is past the limit before minutes are spent sending it.
const form = document.querySelector("[data-upload-limit]");
const inputs = [...form.querySelectorAll("input[type=file]")];
const MOST_FILES = 1000;

form.addEventListener("change", () => {
  const files = inputs.flatMap((input) => [...input.files]);
  const size = files.reduce((sum, file) => sum + file.size, 0);
  let fault = "";
  if (size > Number(form.dataset.uploadLimit)) fault = form.dataset.tooLarge;
  else if (files.length > MOST_FILES) fault = "That is more than 1,000 files. Zip them first.";
  inputs[0].setCustomValidity(fault);
  inputs[0].reportValidity();
});
