// The editor's picker: its marks, its filters, and opening it as a sheet on a phone.
(() => {
  const byId = (id) => document.getElementById(id);
  const offers = () => [...document.querySelectorAll(".offer")];

  // A reply leaves the picker out, and says only which of its rows are blocked, and why.
  function mark() {
    const obstacles = [];
    for (const [text, rows] of Object.entries(JSON.parse(byId("workspace").dataset.obstacles))) {
      for (const row of rows) obstacles[row] = text;
    }
    offers().forEach((offer, row) => {
      const [note, text] = [offer.querySelector(".obstacle"), obstacles[row] ?? ""];
      offer.classList.toggle("blocked", Boolean(text));
      if (note.textContent !== text) note.textContent = text;
    });
  }

  function filter() {
    const found = Search.finder(byId("search").value);
    const [group, faction] = ["only-group", "only-faction"].map((id) => byId(id)?.value);
    const shown = new Set();
    for (const offer of offers()) {
      offer.hidden = !(
        found(offer.dataset.words) &&
        (!group || offer.dataset.group === group) &&
        (!faction || offer.dataset.faction === faction) &&
        !(byId("only-fits").checked && offer.matches(".blocked")) &&
        !(byId("only-owned")?.checked && offer.matches(".unowned"))
      );
      if (!offer.hidden) shown.add(offer.dataset.group);
    }
    for (const heading of document.querySelectorAll("[data-heading]")) heading.hidden = !shown.has(heading.dataset.heading);
    byId("no-match").hidden = shown.size > 0;
  }

  document.addEventListener("input", ({ target }) => target.closest("#filters") && filter());
  document.addEventListener("outbox:change", ({ detail }) => {
    if (!detail.done && !Outbox.failure()) return;
    mark();
    filter();
  });

  const pick = (on) => document.body.classList.toggle("picking", on);
  document.addEventListener("click", (event) => {
    if (event.target.closest("[data-close-picker]")) pick(false);
    if (!event.target.closest("[data-open-picker]")) return;
    event.preventDefault();
    pick(true);
    document.querySelector(".offer:not([hidden]) summary")?.focus({ preventScroll: true });
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !document.body.classList.contains("picking")) return;
    pick(false);
    byId("open-picker").focus();
  });
})();
