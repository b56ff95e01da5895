// My lists and the bin: ticking every list on the page.
document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-tick-all]")) return;
  for (const box of document.querySelectorAll("[data-tick]")) box.checked = true;
});
