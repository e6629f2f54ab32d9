// Keeps the role menus and the "Points for …" headings in step with the names as they are typed.

document.addEventListener("input", ({ target: { form } }) => {
  if (form?.id !== "editor") return;
  const roles = ["first_role", "second_role"].map((name) => form.elements[name].value || name.replace("_", " "));
  for (const option of form.querySelectorAll("select[name$='-role'] option")) option.textContent = roles[option.value];
  for (const heading of form.querySelectorAll("[data-card]")) {
    const cell = (name) => form.elements[`c${heading.dataset.card}-${name}`].value;
    heading.textContent = cell("name") || roles[cell("role")];
  }
});
