// Pages work without this script. It only spares a second click, and a reload.
"use strict";

// A form is sent once, however often its button is pressed.
addEventListener("submit", (event) => {
  if (event.target.hasAttribute("aria-busy")) event.preventDefault();
  event.target.setAttribute("aria-busy", "true");
});

// Back may bring a page out of the browser's memory, even one that was not to be stored.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

// An element with an id and data-live is kept current. Once the page no longer has it, all is shown anew.
async function follow(live) {
  for (let pause = 500; ; pause = Math.min(pause * 1.5, 5000)) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const answer = await fetch(location.href).catch(() => null);
    if (!answer || answer.status >= 500) continue;
    const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById(live.id);
    if (!fresh?.hasAttribute("data-live")) return location.reload();
    if (fresh.innerHTML !== live.innerHTML) live.replaceChildren(...fresh.childNodes);
  }
}
document.querySelectorAll("[data-live]").forEach(follow);
