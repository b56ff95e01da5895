// Which part of the board is in view, and keeping it still while the board changes.
const View = (() => {
  const TOUCH_MS = 10_000;
  const main = document.getElementById("main");
  const scrolled = {};
  let touched;

  function mark() {
    for (const tab of document.querySelectorAll("a[data-view]")) tab.setAttribute("aria-current", tab.dataset.view === main.dataset.showing);
  }

  function show(name) {
    scrolled[main.dataset.showing] = scrollY;
    const sideBySide = document.getElementById(name).offsetParent && main.dataset.showing;
    main.dataset.showing = name;
    mark();
    document.dispatchEvent(new Event("table:view"));
    if (!sideBySide) scrollTo(0, scrolled[name] ?? Math.min(scrollY, main.offsetTop));
  }

  const inView = (element) => {
    const { top, bottom, height } = element.getBoundingClientRect();
    return height > 0 && bottom > 110 && top < innerHeight;
  };

  // Lines come and go with each move. What was last touched, or else the first card in view, stays put.
  function holdingStill(change) {
    const recent = touched && performance.now() - touched.at < TOUCH_MS ? touched.elements : [];
    const first = scrollY > main.offsetTop && [...main.querySelectorAll(".unit, .log .line")].find(inView);
    const anchors = [...recent, first].filter((one) => one && inView(one)).map((one) => [one, one.getBoundingClientRect().top]);
    change();
    mark();
    const [anchor, top] = anchors.find(([one]) => one.offsetParent) ?? [];
    const moved = anchor ? anchor.getBoundingClientRect().top - top : 0;
    if (Math.abs(moved) >= 1) scrollBy(0, moved);
  }

  for (const type of ["pointerdown", "focusin"]) {
    main.addEventListener(type, ({ target }) => {
      const card = target.closest(".unit, .log .line");
      touched = card && { elements: [target.closest("button, input, select, summary"), card], at: performance.now() };
    });
  }

  // An action's form takes a row of its own as it opens, which must not take its button away.
  main.addEventListener("click", (event) => {
    const details = event.target.closest(".action summary")?.parentElement;
    if (!details) return;
    event.preventDefault();
    holdingStill(() => details.toggleAttribute("open"));
  });

  // The address is left alone, because on a blank board it holds the battle's id.
  main.addEventListener("click", (event) => {
    const link = event.target.closest(".scoreboard a, .roll a");
    if (!link) return;
    event.preventDefault();
    if (link.dataset.view) show(link.dataset.view);
    else document.getElementById(link.hash.slice(1)).scrollIntoView();
  });

  matchMedia("(width < 56rem)").addEventListener("change", () => document.dispatchEvent(new Event("table:view")));

  const { own, finished } = Battle.data();
  main.dataset.showing = location.hash === "#game" || finished ? "game" : `side-${own}`;
  if (location.hash === "#game") history.replaceState(null, "", location.pathname);
  mark();

  return { holdingStill, showing: () => main.dataset.showing };
})();
