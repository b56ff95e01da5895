// Filters and sorts the picker. All but the search last as long as the tab, through a change of rules too.
(() => {
  const byId = (id) => document.getElementById(id);
  const STORED = `picker:${location.pathname}`;
  // A longer obstacle gets more lines, but only while no finger is on the picker.
  const ONE_LINE = 24;
  // Whether each row fitted when the player last looked. Rows must not go from under a finger.
  const fitted = new Map();
  // By the control's id: the test for a value, and the value in words.
  // When they no longer go together, the earlier ones are kept.
  const FILTERS = {
    "only-fits": [() => (row) => fitted.get(row.id), () => "fits the list"],
    "only-owned": [() => (row) => !row.matches(".unowned"), () => "is in your collection"],
    search: [(text) => ((found) => (row) => found(row.dataset.words))(Search.finder(text)), (text) => `matches “${text}”`],
    "only-group": [(group) => (row) => row.dataset.group === group, (group) => `is under ${group}`],
    "only-faction": [(faction) => (row) => row.dataset.faction === faction, (faction) => `is from ${faction}`],
  };
  const property = (control) => (control.type === "checkbox" ? "checked" : "value");
  const active = () => Object.keys(FILTERS).filter((id) => chosen[id]);
  const passing = (rows, id) => rows.filter(FILTERS[id][0](chosen[id]));

  function withStorage(action) {
    try {
      return action(sessionStorage);
    } catch {
      return undefined; // Storage is blocked. The choices then last as long as the page.
    }
  }
  const chosen = withStorage((storage) => JSON.parse(storage.getItem(STORED))) ?? {};
  delete chosen.search;
  // The headings and rows, in the server's order.
  let unsorted = [];

  // Keeps each choice that still leaves something to pick from.
  function prune() {
    let left = Picker.rows();
    for (const id of active()) {
      const fewer = byId(id) ? passing(left, id) : [];
      if (fewer.length) left = fewer;
      else delete chosen[id];
    }
    if (![...(byId("sort")?.options ?? [])].some(({ value }) => value === chosen.sort)) delete chosen.sort;
  }

  function fillControls() {
    for (const control of byId("filters").querySelectorAll("input, select")) {
      const value = chosen[control.id] ?? "";
      if (control[property(control)] !== value) control[property(control)] = value;
    }
  }

  function sort() {
    const option = chosen.sort && byId("sort").selectedOptions[0];
    let order = unsorted;
    if (option) {
      const falling = "falling" in option.dataset !== Boolean(chosen.reversed);
      const ranks = option.dataset.ranks.split(",");
      // Rows with no figure come last, in either direction.
      const ranked = Picker.rows().map((row, at) => [ranks[at] ? ranks[at] * (falling ? -1 : 1) : ranks.length, row]);
      order = [...unsorted.filter((one) => one.matches("h2")), ...ranked.sort(([a], [b]) => a - b).map(([, row]) => row)];
      byId("reverse").classList.toggle("rising", !falling);
    }
    if (byId("reverse")) byId("reverse").disabled = !option;
    if (order.some((one, at) => one !== byId("offers").children[at])) byId("offers").append(...order);
    for (const figure of document.querySelectorAll(".key-stats > span")) {
      figure.classList.toggle("sorted", chosen.sort === `stat-${figure.firstChild.textContent}`);
    }
  }

  function filter() {
    const shown = new Set(active().reduce(passing, Picker.rows()));
    let heading;
    for (const one of unsorted) {
      if (one.matches("h2")) heading = one;
      one.hidden = !shown.has(one);
      if (heading && !one.hidden && !chosen.sort) heading.hidden = false;
    }
    byId("no-match").hidden = shown.size > 0;
    if (!shown.size) explain();
    withStorage((storage) => storage.setItem(STORED, JSON.stringify(chosen)));
  }

  // Blames one filter if it alone finds nothing, and else all of them together.
  function explain() {
    const alone = active().find((id) => !passing(Picker.rows(), id).length);
    const reasons = (alone ? [alone] : active()).map((id) => FILTERS[id][1](chosen[id]));
    const why = `No ${byId("picker").dataset.noun} here ${new Intl.ListFormat("en-GB").format(reasons)}.`;
    byId("no-match").firstElementChild.textContent = reasons.length ? why : "There is nothing to add under this list's rules and settings.";
    byId("clear-filters").hidden = !reasons.length;
  }

  function noteFits({ onlyNew } = {}) {
    for (const row of Picker.rows()) if (!onlyNew || !fitted.has(row.id)) fitted.set(row.id, !row.matches(".blocked"));
    if (onlyNew) return;
    for (const row of Picker.rows()) {
      row.classList.toggle("explained", row.querySelector(".obstacle").textContent.length > ONE_LINE);
      row.querySelector(".named > small").style.removeProperty("height");
    }
  }

  function choose(choices) {
    Object.assign(chosen, choices);
    fillControls();
    noteFits();
    sort();
    filter();
    byId("shelf").scrollTop = 0;
  }

  document.addEventListener("picker:change", ({ detail: { fresh, tapped } }) => {
    noteFits({ onlyNew: tapped });
    if (fresh) {
      unsorted = [...byId("offers").children];
      prune();
      fillControls();
      sort();
    }
    filter();
  });
  let picking = false;
  document.addEventListener("sheets:change", () => {
    if (picking === Sheets.isOpen("picker")) return;
    picking = !picking;
    choose({ search: "" });
  });
  document.addEventListener("input", ({ target }) => {
    if (target.closest("#filters")) choose({ [target.id]: target[property(target)], ...(target.id === "sort" && { reversed: false }) });
  });
  document.addEventListener("click", ({ target }) => {
    if (target.closest(".amount")) {
      const reasons = [...document.querySelectorAll(".explained:not([hidden]) details:not([open]) .named > small")];
      for (const [reason, height] of reasons.map((one) => [one, one.getBoundingClientRect().height])) reason.style.height = `${height}px`;
    }
    if (target.closest("#reverse")) choose({ reversed: !chosen.reversed });
    if (!target.closest("#clear-filters")) return;
    choose(Object.fromEntries(active().map((id) => [id, ""])));
    document.querySelector(".offer summary").focus({ preventScroll: true });
  });
})();
