// The editor: field changes, folding, the picker, and what a swap must leave alone.
(() => {
  const byId = (id) => document.getElementById(id);
  const typing = new Set();

  // Only the changed field is sent, so that two tabs never overwrite each other's work.
  function save(field) {
    typing.delete(field);
    const { op, id } = Object.fromEntries(new FormData(field.form));
    const value = field.type === "checkbox" ? String(field.checked) : field.value;
    const label = `Change ${field.labels[0].textContent.trim().toLowerCase()}`;
    Queue.edit({ op, ...(id && { id }), [field.name]: value, field: field.id }, label);
  }
  const isEditable = (field) => field.form?.matches("[data-edit]");
  document.addEventListener("change", ({ target }) => isEditable(target) && save(target));
  document.addEventListener("input", ({ target }) => (isEditable(target) ? typing.add(target) : filter()));
  document.addEventListener("focusout", ({ target }) => typing.delete(target));
  const saveTyping = () => [...typing].forEach(save);
  document.addEventListener("visibilitychange", () => document.hidden && saveTyping());
  addEventListener("pagehide", saveTyping);

  Object.assign(Idiomorph.defaults.callbacks, {
    beforeAttributeUpdated(name, node) {
      if (name === "open") return false;
      if (!["value", "checked", "selected"].includes(name)) return true;
      const field = node.closest("select") ?? node;
      const queued = Queue.waiting.slice(1).some((item) => field.id && item.values?.field === field.id);
      return !(typing.has(field) || queued || field.closest("[data-keep-values]"));
    },
  });

  const fold = (text) =>
    text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’‘`]/gu, "").replace(/[^\p{L}\p{N}]+/gu, " ");

  function filter() {
    const words = fold(byId("search").value).split(" ");
    const [group, faction] = ["only-group", "only-faction"].map((id) => byId(id)?.value);
    const shown = new Set();
    for (const offer of document.querySelectorAll(".offer")) {
      offer.hidden = !(
        words.every((word) => offer.dataset.words.includes(word)) &&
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

  // Panels that are filled when they are opened, and again after an edit that may outdate them.
  const load = (details) =>
    htmx.ajax("GET", details.dataset.load, { source: details, target: details.lastElementChild, swap: "innerHTML" });
  document.addEventListener("toggle", ({ target }) => target.open && target.dataset.load && load(target), true);

  let unfolded = byId("workspace").dataset.open.split(",");
  document.addEventListener("htmx:afterSwap", ({ detail }) => {
    if (detail.target.id !== "workspace") return;
    const { open, title } = byId("workspace").dataset;
    filter();
    document.title = `${title} · Battleline`;
    history.replaceState(null, "", open ? `?open=${open}` : location.pathname);
    const sent = Queue.waiting[0]?.values;
    if (sent?.op === "settings" || sent?.do?.includes("save-design")) {
      document.querySelectorAll("[data-load][open]").forEach(load);
    }
    const added = sent && open.split(",").find((id) => id && !unfolded.includes(id));
    if (added) byId(`s-${added}`).scrollIntoView({ block: "nearest" });
    unfolded = open.split(",");
  });

  const pick = (on) => document.body.classList.toggle("picking", on);
  document.addEventListener("click", (event) => {
    if (event.target.closest("[data-close-picker]")) pick(false);
    const link = event.target.closest("[data-toggle], [data-show], #open-picker");
    if (!link) return;
    event.preventDefault();
    const { toggle, show } = link.dataset;
    if (toggle) {
      Queue.fold((open) => open.delete(toggle) || open.add(toggle));
    } else if (show) {
      Queue.fold(
        (open) => open.add(show),
        () => {
          byId(`s-${show}`)?.scrollIntoView({ block: "start" });
          byId(`t-${show}`)?.focus({ preventScroll: true });
        },
      );
    } else {
      pick(true);
      document.querySelector(".offer:not([hidden]) summary")?.focus({ preventScroll: true });
    }
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && document.body.classList.contains("picking")) {
      pick(false);
      byId("open-picker").focus();
    }
    if (event.target.matches("input, textarea, select") || !(event.ctrlKey || event.metaKey)) return;
    const key = event.key.toLowerCase();
    if (key === "z" || key === "y") byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
  });
})();
