// Brings the elements of templates/battles/ up to date with a board.
// `data-text` and `data-if` name a formula by its path in the unit's layout, or else the side's.
const Paint = (() => {
  const all = (root, selector) => [...(root.matches(selector) ? [root] : []), ...root.querySelectorAll(selector)];
  const at = (part, path) => path.split(".").reduce((found, step) => found?.[step], part);

  function write(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  // A field follows the board, but not while it holds something that the player has typed.
  function fill(field, text) {
    if (!("typed" in field.dataset) && field.value !== text) field.value = text;
  }

  function texts(elements, side, part, key) {
    for (const element of elements) {
      write(element, side.text(at(part, element.dataset.text) ?? "", key));
      if (element.parentElement.hasAttribute("data-line")) element.parentElement.hidden = !element.textContent;
    }
  }

  function counter(element, { boxes = 0, threshold = -1 }, value) {
    const left = Math.max(boxes - value, 0);
    for (const one of all(element, "[data-left]")) write(one, String(left));
    for (const one of all(element, "[data-value]")) (one.form ? fill : write)(one, String(value));
    for (const one of all(element, "[data-fill]")) {
      one.setAttribute("width", `${boxes && (100 * left) / boxes}%`);
      one.parentElement.classList.toggle("warning", left <= threshold);
    }
    for (const button of all(element, "[aria-pressed]")) {
      button.setAttribute("aria-pressed", Boolean(value));
      button.value = button.value.replace(/\d$/, value ? 0 : 1);
    }
  }

  // A squad's bar adds up its models' tracks.
  function gauge(element, counters, marks) {
    const tracks = element.dataset.gauge.trim().split(" ").map((index) => counters[index]);
    const sum = (part) => tracks.reduce((total, track) => total + part(track), 0);
    const whole = tracks.length > 1 ? { boxes: sum(({ boxes = 0 }) => boxes) } : tracks[0];
    counter(element, whole, sum(({ key, boxes = 0 }) => Math.min(marks.get(key) ?? 0, boxes)));
  }

  // Safari shows hidden options, so the menu is made again when what it offers changes.
  function menu(select, input, side, key) {
    const offered = input.options.filter((option) => side.workOut(option.shown ?? true, key));
    if (offered.map(({ value }) => value).join() === [...select.options].map(({ value }) => value).join()) return;
    const chosen = "typed" in select.dataset ? Number(select.value) : (input.default ?? 0);
    select.replaceChildren();
    for (const { value, label, group } of offered) {
      if (group && select.lastElementChild?.label !== group) select.append(Object.assign(document.createElement("optgroup"), { label: group }));
      (group ? select.lastElementChild : select).append(new Option(label, value, value === (input.default ?? 0), value === chosen));
    }
  }

  function inputsOf(form, { inputs = [] }) {
    const given = ({ key, default: usual = 0 }) => Number(form?.elements[`input.${key}`].value || usual);
    return Object.fromEntries(inputs.map((input) => [input.key, given(input)]));
  }

  function action(element, declared, side, key) {
    for (const select of all(element, "[data-input]")) menu(select, declared.inputs[select.dataset.input], side, key);
    const form = element.querySelector("form");
    const inputs = inputsOf(form, declared);
    const obstacle = side.text(declared.obstacle ?? "", key, inputs);
    write(element.querySelector("[data-hint]"), side.text(declared.hint ?? "", key, inputs));
    // A form that is always in view does not complain before anything is entered.
    if (form) write(form.querySelector("[data-obstacle]"), declared.place !== "open" || form.querySelector("[data-typed]") ? obstacle : "");
    else element.querySelector("button").setAttribute("aria-disabled", Boolean(obstacle));
  }

  function unit(root, side) {
    const declared = side.layout.units[root.dataset.unit];
    const { key } = declared;
    root.classList.toggle("out", Boolean(side.value(key, "out")));
    for (const element of all(root, "[data-if]")) element.hidden = !side.workOut(at(declared, element.dataset.if) ?? true, key);
    texts(all(root, "[data-text]"), side, declared, key);
    for (const element of all(root, "[data-counter]")) {
      const one = declared.counters[element.dataset.counter];
      counter(element, one, side.marks.get(key).get(one.key) ?? 0);
    }
    for (const element of all(root, "[data-gauge]")) gauge(element, declared.counters, side.marks.get(key));
    for (const element of all(root, "[data-action]:not([hidden])")) action(element, declared.actions[element.dataset.action], side, key);
  }

  function board(now) {
    // A side that is out of view is painted when it comes into view.
    for (const section of [...document.querySelectorAll("[data-side]")].filter((one) => one.offsetParent)) {
      const side = now.sides[section.dataset.side];
      texts(all(section, ".figures [data-text]"), side, side.layout);
      for (const root of all(section, "[data-unit]")) unit(root, side);
    }
    for (const element of document.querySelectorAll("[data-score]")) (element.form ? fill : write)(element, Formulas.asText(now.score(element.dataset.score)));
    write(document.getElementById("stage"), stageName(now, now.stage));
    const next = document.getElementById("next");
    if (next) next.value = `op=advance&stage=${now.stage + 1}`;
  }

  function stageName({ phases }, stage) {
    const turn = `Turn ${Math.floor(stage / (phases.length || 1)) + 1}`;
    return phases.length ? `${turn}: ${phases[stage % phases.length]}` : turn;
  }

  return { board, unit, inputsOf, stageName, write };
})();
