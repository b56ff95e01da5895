// The editor's picker: the counts and obstacles on its rows, and opening it as a sheet on a phone.
//
// Its other scripts redraw on the event `picker:change`. `fresh` says that the rows are new, and
// `tapped` that the edit came from the picker, so that the player's finger is still on it.
const Picker = (() => {
  const byId = (id) => document.getElementById(id);
  const STEPS = { add: 1, subtract: -1 };
  const DOUBLE_TAP_MS = 400;
  const setText = (element, text) => element.textContent === text || (element.textContent = text);
  // In the server's order, however they are sorted.
  let rows = [];

  // The server's counts, with the taps that it has yet to answer.
  function counts() {
    const found = new Map(Object.entries(JSON.parse(byId("workspace").dataset.counts)));
    for (const { values } of Outbox.edits()) {
      const key = (values.id ?? "") + values.entry;
      if (STEPS[values.op]) found.set(key, Math.max((found.get(key) ?? 0) + STEPS[values.op], 0));
    }
    return found;
  }

  // A reply leaves the picker out, and says only what the list holds and which rows are blocked.
  function mark() {
    const [held, obstacles] = [counts(), new Map()];
    for (const [text, numbers] of Object.entries(JSON.parse(byId("workspace").dataset.obstacles))) {
      for (const number of numbers) obstacles.set(rows[number]?.id.slice(2), text);
    }
    for (const row of [...rows, ...document.querySelectorAll("#compared [data-row]")]) {
      const key = row.dataset.row ?? row.id.slice(2);
      const [count, obstacle] = [held.get(key), obstacles.get(key) ?? ""];
      row.classList.toggle("blocked", Boolean(obstacle));
      row.classList.toggle("taken", Boolean(count));
      setText(row.querySelector(".obstacle"), obstacle);
      setText(row.querySelector(".tally"), String(count || ""));
      const minus = row.querySelector(".amount > :first-child");
      if (minus) minus.disabled = !count && minus !== document.activeElement;
    }
  }

  document.addEventListener("outbox:change", ({ detail: { done } }) => {
    // A reply that brings the picker takes this mark away.
    const fresh = !byId("picker").hasAttribute("data-read");
    byId("picker").toggleAttribute("data-read", true);
    if (fresh) rows = [...document.querySelectorAll(".offer")];
    mark();
    const detail = { fresh, tapped: done?.values?.op in STEPS };
    if (fresh || done) document.dispatchEvent(new CustomEvent("picker:change", { detail }));
  });

  let opener;
  document.addEventListener("sheets:change", () => {
    const open = Sheets.isOpen("picker");
    if (open === document.body.classList.contains("picking")) return;
    document.body.classList.toggle("picking", open);
    const back = opener?.offsetParent ? opener : byId("open-picker");
    (open ? (document.querySelector(".offer:not([hidden]) summary") ?? byId("clear-filters")) : back).focus({ preventScroll: true });
  });

  // An iPhone counts every tap as a first one, so a finger's taps are timed instead.
  let touchedAt = -Infinity;
  let secondTouch = false;
  document.addEventListener("pointerdown", ({ pointerType, target, timeStamp }) => {
    const onBar = pointerType === "touch" && target.closest("#open-picker, #close-picker");
    secondTouch = Boolean(onBar) && timeStamp - touchedAt < DOUBLE_TAP_MS;
    touchedAt = onBar ? timeStamp : -Infinity;
  });

  document.addEventListener("click", (event) => {
    const { target, detail } = event;
    const repeated = detail > 1 || (detail === 1 && secondTouch);
    // A minus that has reached nothing keeps the focus, and does no more.
    if (target.closest(".offer:not(.taken) .amount > :first-child")) event.preventDefault();
    const [opens, closes] = [target.closest("[data-open-picker]"), target.closest("[data-close-picker]")];
    if (opens) event.preventDefault();
    // Add and Done stand in the same place, so a double tap would press both.
    if (repeated && (opens || closes?.id === "close-picker")) return;
    if (opens) {
      opener = opens;
      Sheets.open("picker");
    } else if (closes) {
      const anchor = Sheets.isOpen("picker") && closes.hash;
      Sheets.close("picker");
      Sheets.close("side-by-side");
      if (!anchor) return;
      // Following the link would cross with the step back.
      event.preventDefault();
      byId(anchor.slice(1)).scrollIntoView();
    }
  });

  return { rows: () => rows, mark };
})();
