// Ticking rows of the picker, and the sheet that compares them.
(() => {
  const byId = (id) => document.getElementById(id);
  const SHEET = "side-by-side";
  const MOST = 3;
  const boxes = () => [...document.querySelectorAll(".beside input")];
  const ticked = () => boxes().filter((box) => box.checked);
  const hint = byId("ticked-names").cloneNode(true);

  function showTicks() {
    const names = ticked().map((box) => box.closest(".offer").querySelector("b").textContent);
    for (const box of boxes()) box.disabled = names.length >= MOST && !box.checked;
    const words = names.length === 1 ? "1 ticked. Tick another" : `${names.length} ticked`;
    byId("ticked-names").replaceChildren(...(names.length ? [words] : hint.cloneNode(true).childNodes));
    byId("ticked-names").title = names.join(", ");
    byId("untick").hidden = !names.length;
    byId("compare-ticked").classList.toggle("primary", names.length > 1);
  }

  document.addEventListener("change", ({ target }) => target.closest(".beside") && showTicks());
  document.addEventListener("reset", ({ target }) => target.id === "ticked" && setTimeout(showTicks));
  document.addEventListener("picker:change", ({ detail: { fresh } }) => {
    if (!fresh) return;
    showTicks();
    if (!Sheets.isOpen(SHEET)) return;
    if (ticked().length > 1) byId("ticked").requestSubmit();
    else Sheets.close(SHEET);
  });
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.id !== "compared") return;
    Picker.mark();
    // On a phone, the player may have closed the picker while this was on its way.
    if (byId("picker").offsetWidth) Sheets.open(SHEET);
  });
  document.addEventListener("sheets:change", () => {
    const open = Sheets.isOpen(SHEET);
    // After a reload there is nothing to show.
    if (open && !byId("compared").firstChild) return queueMicrotask(() => Sheets.close(SHEET));
    if (byId(SHEET).hidden !== open) return;
    byId(SHEET).hidden = !open;
    if (open) byId("compared").scrollTop = 0;
    byId(open ? "compared" : "compare-ticked").focus({ preventScroll: true });
  });
  document.addEventListener("click", ({ target }) => target.closest("#close-side-by-side") && Sheets.close(SHEET));
})();
