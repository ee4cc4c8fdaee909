"use strict";
const byId = (id) => document.getElementById(id);
const claims = [...document.querySelectorAll(".claim")].map((node) => ({ node, text: node.textContent.toLowerCase() }));
const form = byId("filters");

function filter() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const verdict = byId("verdict").value;
  const section = byId("section").value;
  let shown = 0;
  for (const { node, text } of claims) {
    node.hidden = !(
      (!verdict || node.dataset.verdict === verdict) &&
      (!section || node.dataset.section === section) &&
      words.every((word) => text.includes(word))
    );
    shown += !node.hidden;
  }
  for (const category of document.querySelectorAll(".category")) {
    category.hidden = !category.querySelector(".claim:not([hidden])");
  }
  byId("shown").textContent = `${shown} of ${claims.length} claims`;
}

function reveal(hash) {
  const node = byId(hash.slice(1));
  if (!node || !node.matches(".claim")) return;
  if (node.hidden) {
    form.reset();
    filter();
  }
  node.open = true;
  node.scrollIntoView();
  node.querySelector("summary").focus({ preventScroll: true });
}

// Each image is stored once, and copied beside a claim when that claim opens.
function showFigures({ target }) {
  for (const slot of target.querySelectorAll(".figure-slot")) {
    const image = byId(slot.querySelector("a").hash.slice(1)).querySelector("img");
    if (image && !slot.querySelector("img")) slot.prepend(image.cloneNode());
  }
}

form.hidden = false;
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("toggle", showFigures, true);
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a.number");
  if (link && link.hash === location.hash) reveal(link.hash);
});
window.addEventListener("hashchange", () => reveal(location.hash));
filter();
reveal(location.hash);
