// Turns the board's forms into moves for the outbox. Each says what it sets or adds.
// Its words here stand only until the server has worded it.
(() => {
  const refuse = (notice) => void document.dispatchEvent(new CustomEvent("outbox:change", { detail: { notice, refused: true } }));

  function change(side, unit, { counter: key, how, value }) {
    const { label, style, choices, boxes = 0 } = unit.counters.find((one) => one.key === key);
    const changes = [{ unit: unit.key, counter: key, how, value: Number(value) }];
    const before = side.marks.get(unit.key).get(key) ?? 0;
    side.apply(changes);
    const after = side.marks.get(unit.key).get(key);
    if (after === before) return;
    if (style === "switch") return [{ changes }, `${unit.label}: ${after ? "marked" : "cleared"} “${label}”`];
    const left = (marked) => Math.max(boxes - marked, 0);
    const readings = { choice: `is ${choices?.[after]}`, track: `${left(before)} → ${left(after)} of ${boxes}` };
    return [{ changes }, `${unit.label}: ${label} ${readings[style] ?? `${before} → ${after}`}`];
  }

  function act(side, unit, fields, form) {
    const action = unit.actions.find((one) => one.key === fields.action);
    const inputs = Paint.inputsOf(form, action);
    if (!side.workOut(action.shown ?? true, unit.key)) return;
    const obstacle = side.text(action.obstacle ?? "", unit.key, inputs);
    if (obstacle) return refuse(obstacle);
    const move = { unit: unit.key, action: action.key, inputs, changes: side.changes(unit.key, action.effects, inputs) };
    return [move, `${unit.label}: ${side.text(action.says, unit.key, inputs)}`];
  }

  // Gives [move, words], or nothing if there is nothing to do.
  function moveOf(fields, form, moves) {
    const { layouts, starts } = Battle.data();
    const board = new Board(layouts, moves, starts);
    if (fields.op === "advance") return [{ stage: board.stage + 1 }, Paint.stageName(board, board.stage + 1)];
    if (fields.op === "undo") {
      const target = Moves.standing(moves).find(({ id }) => id === fields.undoes);
      const redoes = target?.undoes && target.summary.startsWith("Undid");
      return target && [{ undoes: target.id }, `${redoes ? "Redid" : "Undid"}: ${target.undoes ? target.summary.replace(/^\w+: /, "") : target.summary}`];
    }
    const side = board.sides[fields.side];
    const made = (fields.op === "act" ? act : change)(side, side.units.get(fields.unit), fields, form);
    return made && [{ ...made[0], side: Number(fields.side) }, made[1]];
  }

  function submit(form, button) {
    const fields = Object.fromEntries([...new FormData(form), ...new URLSearchParams(button.value)]);
    const moves = Battle.moves();
    const [move, said] = moveOf(fields, form, moves) ?? [];
    if (!move && fields.op === "act") return;
    for (const field of form.querySelectorAll("[data-typed]")) delete field.dataset.typed;
    if (!move) return;
    if (fields.op === "act" && form.id !== "act") form.reset();
    if (!Battle.id()) Battle.begin();
    const id = Battle.mint(16);
    Outbox.add({ op: "move", id, said, move: JSON.stringify({ ...move, id, clock: Moves.nextClock(moves, Boolean(move.stage)) }) }, said);
    View.holdingStill(() => form.closest(".action > details")?.removeAttribute("open"));
  }

  // Captured, so that the outbox does not also take it as a plain edit.
  document.addEventListener(
    "submit",
    (event) => {
      const form = event.target;
      if (!form.matches("#act, [data-move]")) return;
      event.preventDefault();
      event.stopPropagation();
      submit(form, event.submitter ?? form.querySelector("button"));
    },
    true,
  );
  // A choice needs no button. Nor does a figure, once the player leaves its field.
  document.addEventListener("change", ({ target }) => target.matches(".counter [data-value]") && target.form.requestSubmit());
})();
