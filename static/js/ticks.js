// My lists and the bin: ticking every list on the page, and the bar for ticked lists.
document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-tick-all]")) return;
  for (const box of document.querySelectorAll("[data-tick]")) box.checked = true;
});

// The server would refuse a move to nowhere too, but its answer is a new page with no ticks.
document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.id !== "ticked" || submitter?.hasAttribute("formaction")) return;
  const name = form.elements.name;
  if (!name || form.elements.to?.value || name.value.trim()) return;
  event.preventDefault();
  name.setCustomValidity("Choose a folder, or name a new one.");
  name.reportValidity();
  name.setCustomValidity("");
});

// Its panels stand in the same place, and Safari before 17.2 does not close one for the other.
document.addEventListener("click", ({ target }) => {
  const opened = target.closest(".ticked summary")?.parentElement;
  for (const panel of opened ? document.querySelectorAll(".ticked details") : []) panel.open &&= panel === opened;
});
