// Table mode: a track shows its marks at once. States and the score follow with the reply.
document.addEventListener("outbox:change", () => {
  for (const figure of document.querySelectorAll("[data-track]")) {
    const { card, track, boxes } = figure.dataset;
    let left = Number(figure.dataset.left);
    for (const { values } of Outbox.edits()) {
      if (values.op === "mark" && values.card === card && values.track === track) {
        left = Math.min(Math.max(left - Number(values.step), 0), boxes);
      }
    }
    figure.textContent = left;
  }
});
