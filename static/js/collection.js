// The collection page: its search, and its counts, which are saved through the outbox.
(() => {
  const byId = (id) => document.getElementById(id);
  const form = byId("counts");
  const lines = [...form.querySelectorAll(".line")];
  const fieldOf = (line) => line.querySelector("[type=number]");
  // For each field that is being typed in, the count that it showed before.
  const typing = new Map();

  // The counts once the outbox is empty.
  function expected() {
    const counts = JSON.parse(byId("workspace").dataset.counts);
    for (const [name, value] of Outbox.edits().flatMap(({ values }) => Object.entries(values))) {
      const [, how, key] = name.match(/^(step|count)\.(.+)/) ?? [];
      if (how) counts[key] = Math.max(0, Number(value) + (how === "step" ? (counts[key] ?? 0) : 0));
    }
    return counts;
  }

  function show() {
    const counts = expected();
    for (const line of lines) {
      const count = counts[line.dataset.key] ?? 0;
      line.classList.toggle("owned", count > 0);
      if (!typing.has(fieldOf(line))) fieldOf(line).value = count;
    }
    byId("total").textContent = `${Object.values(counts).reduce((sum, count) => sum + count, 0)} owned ·`;
  }

  function save(field) {
    if (!typing.has(field)) return;
    const [{ key }, seen] = [field.closest(".line").dataset, typing.get(field)];
    typing.delete(field);
    // The browser gives text that is no number as an empty value, which would mean zero.
    const count = field.validity.badInput ? "?" : field.value;
    const values = { [`count.${key}`]: count, [`seen.${key}`]: seen, field: key };
    Outbox.add(values, `Set ${field.ariaLabel} to ${count || 0}`, { was: String(seen), now: count });
  }

  function filter() {
    const found = Search.finder(byId("search").value);
    for (const line of lines) {
      line.hidden = !found(line.dataset.words) || (byId("only-owned").checked && !line.matches(".owned"));
    }
    for (const fleet of form.querySelectorAll(".fleet")) fleet.hidden = !fleet.querySelector(".line:not([hidden])");
    byId("no-match").hidden = lines.some((line) => !line.hidden);
  }

  form.addEventListener("input", ({ target }) => {
    const key = target.closest(".line")?.dataset.key;
    if (!key) filter();
    else if (!typing.has(target)) typing.set(target, expected()[key] ?? 0);
  });
  for (const name of ["change", "focusout"]) form.addEventListener(name, ({ target }) => save(target));
  const saveTyping = () => [...typing.keys()].forEach(save);
  document.addEventListener("visibilitychange", () => document.hidden && saveTyping());
  addEventListener("pagehide", saveTyping);
  document.addEventListener("outbox:change", show);

  for (const part of form.querySelectorAll("[data-scripted]")) part.hidden = false;
  byId("save").hidden = true;
})();
