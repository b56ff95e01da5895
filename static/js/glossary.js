// A link to a term opens its explanation beside it: for a moment on a hover, and to stay on a tap.
(() => {
  const LINKS = '.profile a[href*="term="]';
  const HOVER_MS = 250;
  const GAP_PX = 6;
  const fetched = new Map();
  const box = Object.assign(document.createElement("div"), { id: "explanation", className: "card", hidden: true, tabIndex: -1, role: "dialog" });
  const close = Object.assign(document.createElement("button"), { type: "button", textContent: "×", ariaLabel: "Close" });
  document.body.append(box);
  // The link whose explanation is open or on its way, and whether it was tapped.
  let link = null;
  let pinned = false;
  let timer;

  // Table mode has its texts on the page, so that they open with no connection.
  async function explanation(href) {
    const id = `term-${new URL(href).searchParams.get("term")}`;
    const here = document.getElementById(id);
    if (here && !box.contains(here)) return here.cloneNode(true);
    if (!fetched.has(href)) {
      const reply = await fetch(href, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(10_000) });
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      // With no network, the reply is the kept list's whole glossary.
      const found = reply.ok && page.getElementById(id);
      if (!found) return notice("This page is out of date. Reload it to read the explanation.");
      fetched.set(href, found);
    }
    return document.importNode(fetched.get(href), true);
  }
  const notice = (textContent) => Object.assign(document.createElement("p"), { textContent });

  async function show(target, pin) {
    clearTimeout(timer);
    [link, pinned] = [target, pin];
    const content = await explanation(target.href).catch(() => notice("The server cannot be reached. Check your connection, and try again."));
    if (link !== target) return;
    content.removeAttribute("id");
    box.replaceChildren(close, content);
    box.ariaLabel = target.textContent;
    box.hidden = false;
    box.scrollTop = 0;
    place();
    if (pinned) box.focus({ preventScroll: true });
  }

  // Never over its link, so that a second tap finds the link again.
  function place() {
    if (!link) return;
    const at = link.getBoundingClientRect();
    if (!at.width) return hide();
    const [above, below] = [at.top - 2 * GAP_PX, innerHeight - at.bottom - 2 * GAP_PX];
    box.style.maxHeight = "";
    const under = box.offsetHeight <= below || below > above;
    box.style.maxHeight = `${under ? below : above}px`;
    box.style.top = `${under ? at.bottom + GAP_PX : at.top - GAP_PX - box.offsetHeight}px`;
    box.style.left = `${Math.max(GAP_PX, Math.min(at.left, document.documentElement.clientWidth - box.offsetWidth - GAP_PX))}px`;
  }

  function hide() {
    clearTimeout(timer);
    if (box.contains(document.activeElement)) link?.focus({ preventScroll: true });
    [link, pinned] = [null, false];
    box.hidden = true;
  }

  document.addEventListener("click", (event) => {
    const target = event.target.closest(LINKS);
    if (target && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      show(target, true);
    } else if (event.target === close || !box.contains(event.target)) hide();
  });
  // An iPhone may send no click for a tap on plain text.
  document.addEventListener("pointerup", ({ target }) => link && !target.closest(`${LINKS}, #explanation`) && hide());
  document.addEventListener("pointerover", ({ target, pointerType }) => {
    if (pinned || pointerType !== "mouse") return;
    clearTimeout(timer);
    const over = target.closest(LINKS);
    if (over) timer = setTimeout(show, HOVER_MS, over, false);
    else if (link && !box.contains(target)) timer = setTimeout(hide, HOVER_MS);
  });
  // Captured, so that Escape closes the explanation and not also the picker behind it.
  addEventListener(
    "keydown",
    (event) => {
      if (!link) return;
      const stops = [box, ...box.querySelectorAll("button, [tabindex]")];
      const leaving = event.key === "Tab" && event.target === stops.at(event.shiftKey ? 0 : -1);
      if (event.key === "Escape") event.stopPropagation();
      if (event.key === "Escape" || leaving) hide();
    },
    true,
  );
  addEventListener("scroll", ({ target }) => target === box || place(), { capture: true, passive: true });
  addEventListener("resize", place);
})();
