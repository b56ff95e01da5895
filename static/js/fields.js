// The editor's fields. Each change is sent alone, with the value that the player saw before it.
//
// The server's value of a field is in the hidden input `seen.NAME` beside it. A field shows that,
// or the last edit of it that is still in the outbox, unless the player is typing in it.
const Fields = (() => {
  // For each field that is being typed in, what it showed before.
  const typing = new Map();

  const isEditable = (field) => field.id && field.form?.matches("[data-edit]");
  const hidden = (field, name) => field.form.querySelector(`input[type=hidden][name="${CSS.escape(name)}"]`)?.value;
  const valueOf = (field) => (field.type === "checkbox" ? String(field.checked) : field.value);

  // A selection's count once the outbox is empty. Zero if it will be gone.
  function expectedCount(id, count) {
    for (const { values } of Outbox.edits()) {
      if (values.id !== id || count < 1) continue;
      if (values.op === "update" && values.count >= 1) count = Number(values.count);
      count = { more: count + 1, fewer: count - 1, remove: 0 }[values.op] ?? count;
    }
    return count;
  }

  function expected(field) {
    const [op, id, saved] = ["op", "id", `seen.${field.name}`].map((name) => hidden(field, name));
    if (field.name === "count") return String(expectedCount(id, Number(saved)));
    const last = Outbox.edits().findLast(({ values }) => values.op === op && values.id === id && field.name in values);
    return last ? last.values[field.name] : saved;
  }

  function save(field) {
    const seen = typing.get(field) ?? expected(field);
    typing.delete(field);
    if (valueOf(field) === seen) return show();
    const [op, id] = ["op", "id"].map((name) => hidden(field, name));
    const label = field.labels[0]?.textContent.trim().toLowerCase() ?? field.name;
    const values = { op, ...(id && { id }), [field.name]: valueOf(field), [`seen.${field.name}`]: seen, field: field.id };
    // A scenario presets other settings, so those that were in view go along.
    for (const other of op === "settings" && field.name.startsWith("value.") ? field.form.elements : []) {
      if (other.id && other.name.startsWith("value.")) values[`seen.${other.name}`] ??= expected(other);
    }
    Outbox.add(values, `Change ${label}`, { was: seen, now: valueOf(field) });
  }

  function show() {
    for (const field of document.querySelectorAll("[data-edit] :is(input, select, textarea)[id]")) {
      const value = expected(field);
      if (typing.has(field) || valueOf(field) === value) continue;
      if (field.type === "checkbox") field.checked = value === "true";
      else field.value = value;
    }
  }

  document.addEventListener("input", ({ target }) => {
    if (isEditable(target) && !typing.has(target)) typing.set(target, expected(target));
  });
  document.addEventListener("change", ({ target }) => isEditable(target) && save(target));
  document.addEventListener("focusout", ({ target }) => typing.has(target) && save(target));
  document.addEventListener("outbox:change", () => {
    // The field's selection may have been removed elsewhere. The reply then shows what was typed.
    [...typing.keys()].filter((field) => !field.isConnected).forEach(save);
    show();
  });
  const saveTyping = () => [...typing.keys()].forEach(save);
  // In Safari a tapped button or link takes no focus, so the field may not have been left.
  document.addEventListener("click", ({ target }) => target.closest("a, button") && saveTyping(), true);
  document.addEventListener("visibilitychange", () => document.hidden && saveTyping());
  addEventListener("pagehide", saveTyping);

  return { expectedCount };
})();
