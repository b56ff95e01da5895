// Small comforts on every page: copy buttons, confirmations and local times.
document.addEventListener("click", async (event) => {
  const question = event.target.closest("[data-confirm]")?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();

  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // The clipboard API needs HTTPS, which a club's own network may lack.
  const copied = await (navigator.clipboard?.writeText(field.value) ?? Promise.reject()).then(
    () => true,
    () => document.execCommand("copy"),
  );
  button.textContent = copied ? "Copied" : "Press Ctrl+C";
  setTimeout(() => (button.textContent = "Copy"), 2000);
});

for (const time of document.querySelectorAll("time[datetime]")) {
  time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

for (const select of document.querySelectorAll("select[data-zone]")) {
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === here)) select.value = here;
}

// A long list of tick boxes has a search. What is ticked stays in view.
for (const search of document.querySelectorAll("[data-narrows]")) {
  const plain = (text) => text.toLowerCase().replace(/['’]/g, "");
  search.hidden = false;
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  search.addEventListener("input", () => {
    const words = plain(search.value).split(/\s+/);
    for (const label of search.parentElement.querySelectorAll("label")) {
      const found = words.every((word) => plain(label.textContent).includes(word));
      label.parentElement.hidden = !found && !label.control.checked;
    }
  });
}

// A double tap must not make two lists. Edits are queued instead, and are stopped before this.
let postedAt = -Infinity;
addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (event.timeStamp - postedAt < 3000) event.preventDefault();
  else postedAt = event.timeStamp;
});
addEventListener("pageshow", () => (postedAt = -Infinity));
