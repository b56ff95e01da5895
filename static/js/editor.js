// The editor's list: shows edits before their replies, and keeps the player's place after them.
const Editor = (() => {
  const byId = (id) => document.getElementById(id);
  const ADDING = ["add", "add-design", "add-again"];
  const scroller = () => (getComputedStyle(byId("list")).overflowY === "auto" ? byId("list") : document.scrollingElement);
  const setText = (element, text) => element.textContent === text || (element.textContent = text);

  function showCounts() {
    for (const stepper of document.querySelectorAll(".stepper")) {
      const { id, name } = stepper.dataset;
      const count = Fields.expectedCount(id, Number(stepper.dataset.count));
      const [fewer, shown] = stepper.children;
      stepper.closest("li").hidden = count < 1;
      if (count < 1 || shown.textContent === String(count)) continue;
      shown.textContent = count;
      fewer.ariaLabel = `${count === 1 ? "Remove" : "One fewer"} ${name}`;
      fewer.querySelector("use").setAttribute("href", count === 1 ? "#i-bin" : "#i-minus");
    }
  }

  function showAdditions() {
    const labels = Outbox.edits().flatMap(({ values, label }) => (ADDING.includes(values.op) ? [label] : []));
    const rows = labels.map((label) => Object.assign(document.createElement("li"), { className: "row adding", textContent: `${label}…` }));
    byId("adding").replaceChildren(...rows);
  }

  // Only the server gives a verdict, so none is shown for a list that it has not seen.
  function showChecking() {
    const unchecked = Outbox.edits().length > 0;
    const words = Outbox.failure() ? "Out of date" : "Checking…";
    byId("main").classList.toggle("checking", unchecked);
    for (const status of document.querySelectorAll("[data-status]")) setText(status, unchecked ? words : status.dataset.status);
  }

  let unfolded = byId("workspace").dataset.open.split(",");
  function keepPlace({ values, source }) {
    const { open } = byId("workspace").dataset;
    document.title = `${document.querySelector("h1").textContent} · Battleline`;
    Sheets.setAddress(open ? `?open=${open}` : location.pathname);
    const added = values && open.split(",").find((id) => id && !unfolded.includes(id));
    unfolded = open.split(",");
    if (added) byId(`s-${added}`).scrollIntoView({ block: "nearest" });
    if (source?.dataset.show) {
      byId(`edit-${source.dataset.show}`)?.setAttribute("open", "");
      byId(`s-${source.dataset.show}`)?.scrollIntoView({ block: "start" });
      byId(`t-${source.dataset.show}`)?.focus({ preventScroll: true });
    }
    if (!values) return;
    // Open panels that this edit may have outdated are loaded again.
    const outdated = ["settings", "save-design", "undo", "redo"].includes(values.op) ? "details" : ["update", "forget-price"].includes(values.op) ? ":is(details.move, details.again)" : "details.move";
    for (const panel of document.querySelectorAll(`${outdated}[hx-get][open]`)) panel.dispatchEvent(new Event("toggle"));
  }

  // A stat card grows as its fields below are filled in. The field in use stays where it is.
  let anchor;
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const inUse = (element) => element?.closest(".drawer :is(input, select, textarea)");
    // So does the one just left, if it is in view, because Safari does not keep the place by itself.
    const left = inUse(byId(Outbox.edits()[0]?.values.field));
    const top = left?.getBoundingClientRect().top;
    const field = detail.target.id === "workspace" && (inUse(document.activeElement) ?? (top > 0 && top < innerHeight && left));
    anchor = field && { field, top: field.getBoundingClientRect().top };
  });
  document.addEventListener("htmx:afterSwap", () => {
    if (anchor?.field?.isConnected) scroller().scrollBy(0, anchor.field.getBoundingClientRect().top - anchor.top);
    anchor = null;
  });

  document.addEventListener("outbox:change", ({ detail }) => {
    showCounts();
    showAdditions();
    showChecking();
    if (detail.done) keepPlace(detail.done);
  });
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.target.id === "workspace") detail.parameters.collects = byId("workspace").dataset.collects;
  });
  // `toggle` also fires when a panel closes, and then there is nothing to load.
  document.addEventListener("htmx:beforeRequest", (event) => event.target.matches("details:not([open])") && event.preventDefault());

  document.addEventListener("keydown", (event) => {
    if (event.target.matches("input, textarea, select") || !(event.ctrlKey || event.metaKey)) return;
    const key = event.key.toLowerCase();
    if (key === "z" || key === "y") byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
  });

  return { scroller };
})();
