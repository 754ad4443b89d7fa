// The console works without this script. It adds keys, and a button that copies.
"use strict";

// Keys go by their place on the keyboard, so they work while Korean is being typed too.
addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
  if (event.target.matches("input, textarea")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  const code = event.code.replace("Numpad", "Digit");
  const control = [...document.querySelectorAll("[data-key]")].find((element) => element.dataset.key === code);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  else control.click();
});

addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // Where the clipboard is out of reach, the text is at least selected.
  await navigator.clipboard?.writeText(field.value).then(() => (button.textContent = button.dataset.copied), () => {});
});
