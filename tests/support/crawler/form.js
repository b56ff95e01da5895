// Finds a button and keeps what can be asked of its form in `crawled`. Gives the form's empty
// fields, or null if the button cannot be seen.
([buttons, position]) => {
  const button = document.evaluate(buttons, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE).snapshotItem(position);
  const fields = [...button.form.elements];
  const checked = fields.filter((field) => field.willValidate);

  function unfold(element) {
    for (let fold = element; (fold = fold.parentElement?.closest("details")); ) fold.open = true;
    return element;
  }

  window.crawled = {
    field: (name) => unfold(button.form.elements[name]),

    fill(name, value) {
      const field = this.field(name);
      if (!field.checkVisibility({ visibilityProperty: true })) return false;
      field.value = value;
      for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
      return field.value === value;
    },

    objections: () =>
      button.form.noValidate || button.formNoValidate
        ? []
        : checked.filter((field) => !field.validity.valid).map((field) => `${field.name}: ${field.validationMessage}`),

    // Where to click, unless something covers the button. Opening a field's fold may have closed its own.
    aim() {
      unfold(button).scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
      const { x, y, width, height } = button.getBoundingClientRect();
      const point = [x + width / 2, y + height / 2];
      return button.contains(document.elementFromPoint(...point)) ? point : null;
    },

    async settles() {
      const busy = ".htmx-request, #outbox:not([data-pending='0'])";
      for (const end = Date.now() + 15_000; document.querySelector(busy); ) {
        if (Date.now() > end) return false;
        await new Promise((resolve) => setTimeout(resolve, 30));
      }
      return true;
    },
  };

  unfold(button);
  // Buttons for several lists come up once one is ticked.
  const tick = fields.find((field) => field.matches("[data-tick]"));
  if (tick) tick.checked = true;
  if (!button.checkVisibility()) return null;
  return checked
    .filter((field) => field.name && !field.value && field.type !== "submit")
    .map(({ name, type, required, min, options }) => ({
      name, type, required, min,
      prompt: options?.[0].text,
      choice: [...(options ?? [])].find((option) => option.value)?.value,
    }));
}
