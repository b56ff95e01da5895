// The log, the last move and the Undo button, as builder/battles/services/log.py has them.
const Log = (() => {
  const byId = (id) => document.getElementById(id);
  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  // Newest first.
  function linesOf(moves, phases) {
    const stands = new Set(Moves.standing(moves));
    const lines = [];
    let stage = 0;
    for (const move of Moves.inOrder(moves)) {
      if (move.stage && stands.has(move)) {
        if (move.stage !== stage + 1) continue;
        stage += 1;
      }
      lines.push({ move, turn: Math.floor(stage / (phases || 1)) + 1, undone: !stands.has(move) });
    }
    return lines.reverse();
  }

  const mayUndo = ({ move, undone }, { editable, finished }) => !undone && !finished && (editable[move.side] ?? true);

  function row(line, data) {
    const { move, undone } = line;
    const time = move.unsent ? "not sent yet" : move.at && LocalTime.clock(move.at);
    const who = [data.players[move.by] ?? "A former player", time].filter(Boolean).join(" · ");
    const words = element("span", {}, element("bdi", {}, move.summary), element("small", { className: "muted" }, who));
    const made = element("li", { id: `move-${move.id}`, className: undone ? "line undone" : "line" }, words);
    if (mayUndo(line, data)) {
      made.append(element("button", { name: "do", value: `op=undo&undoes=${move.id}` }, "Undo"));
      made.lastChild.setAttribute("form", "act");
    }
    return made;
  }

  function paint(moves, board) {
    const [data, lines] = [Battle.data(), linesOf(moves, board.phases.length)];
    Paint.write(byId("latest"), lines[0]?.move.summary ?? "");
    const last = lines.find((line) => line.move.by === data.own && !line.move.undoes && mayUndo(line, data));
    if (byId("undo")) Object.assign(byId("undo"), { disabled: !last, value: `op=undo&undoes=${last?.move.id ?? ""}` });
    if (!byId("log").offsetParent) return;
    const rows = lines.flatMap((line, index) => [
      ...(line.turn === lines[index - 1]?.turn ? [] : [element("li", { className: "eyebrow" }, `Turn ${line.turn}`)]),
      row(line, data),
    ]);
    Idiomorph.morph(byId("log"), element("ol", {}, ...rows).innerHTML, { morphStyle: "innerHTML" });
  }

  return { paint, element };
})();
