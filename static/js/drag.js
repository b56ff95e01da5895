// Moves a row by its grip, with a finger or a mouse. A drop is one `move` edit.
//
// No row changes place until the server answers: a mark shows where it would land. So a reply that
// comes during a drag disturbs nothing. Where the row may go is read from its own Move menu.
(() => {
  const START_PX = 6;
  const EDGE_PX = 70;
  const SCROLL_PX = 12;
  // {row, pointer, x, y, startX, startY}, and once it has started {ghost, places, subgroups, drop}.
  let drag = null;

  const idOf = (row) => row?.id.slice("s-".length) ?? "";
  const holderOf = (item) => idOf(item.parentElement.closest(".row"));
  const nameOf = (row) => row.querySelector(".stepper").dataset.name;
  function headingOf(item) {
    while (item && !item.matches(".heading")) item = item.previousElementSibling;
    return item;
  }

  async function start(started) {
    Object.assign(started, { places: [], subgroups: [] });
    started.ghost = Object.assign(document.createElement("div"), { className: "ghost night", textContent: nameOf(started.row) });
    document.body.append(started.ghost);
    document.body.classList.add("dragging");
    requestAnimationFrame(() => follow(started));
    const address = `${document.getElementById("outbox").dataset.page}move/?id=${idOf(started.row)}`;
    // Without a connection, it can still be moved among its neighbours.
    const html = await fetch(address, { headers: { "HX-Request": "true" } }).then((reply) => reply.text(), () => "");
    const buttons = [...new DOMParser().parseFromString(html, "text/html").querySelectorAll("button")];
    started.places = buttons.flatMap((button) => button.dataset.place ?? []);
    started.subgroups = buttons.flatMap((button) => button.dataset.subgroup ?? []);
  }

  // The part of the edit that puts the row in the list and under the heading of `item`, if it may go.
  function beside(item) {
    const [to, heading] = [holderOf(item), headingOf(item)];
    const subgroup = heading?.dataset.subgroup;
    const stays = to === holderOf(drag.row);
    if (!stays && !drag.places.includes(to)) return null;
    if (heading === headingOf(drag.row)) return { to };
    if (drag.subgroups.includes(subgroup)) return { to, subgroup };
    return stays ? null : { to };
  }

  // What a drop at the pointer would do, as {item, mark, values}.
  function dropAt() {
    const list = document.getElementById("list").getBoundingClientRect();
    if (drag.x < list.left || drag.x > list.right) return null;
    const distance = (item) => {
      const { top, bottom } = item.getBoundingClientRect();
      return Math.max(top - drag.y, drag.y - bottom, 0);
    };
    // The innermost of the nearest rows, so that gaps and the space past either end count too.
    const items = [...document.querySelectorAll("#rows li:is(.row, .heading):not([hidden])")];
    let item = items.reduce((best, one) => (distance(one) <= distance(best) ? one : best));
    if (drag.row.contains(item)) return null;
    if (item.matches(".heading")) {
      const values = beside(item);
      return values && "subgroup" in values ? { item, mark: "into", values } : null;
    }
    for (; item; item = item.parentElement.closest(".row")) {
      const [values, box] = [beside(item), item.getBoundingClientRect()];
      const edge = values ? Math.min(box.height / 4, 16) : -Infinity;
      const inside = drag.y > box.top + edge && drag.y < box.bottom - edge;
      if (inside && drag.places.includes(idOf(item))) return { item, mark: "into", values: { to: idOf(item) } };
      const mark = drag.y < box.top + box.height / 2 ? "before" : "after";
      if (values) return { item, mark, values: { ...values, [mark]: idOf(item) } };
    }
    return null;
  }

  function follow(started) {
    if (drag !== started) return;
    if (!drag.row.isConnected) return stop();
    const scroller = Editor.scroller();
    const top = scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top;
    const bottom = document.getElementById("outbox").getBoundingClientRect().top;
    // Only towards the edge that it is dragged to, or a row near an edge would run away at once.
    if (drag.y < Math.min(top + EDGE_PX, drag.startY)) scroller.scrollBy(0, -SCROLL_PX);
    if (drag.y > Math.max(bottom - EDGE_PX, drag.startY)) scroller.scrollBy(0, SCROLL_PX);
    drag.drop?.item.removeAttribute("data-drop");
    drag.drop = dropAt();
    drag.drop?.item.setAttribute("data-drop", drag.drop.mark);
    drag.row.classList.add("lifted");
    drag.ghost.style.translate = `${drag.x + 20}px ${drag.y - 44}px`;
    requestAnimationFrame(() => follow(started));
  }

  function stop() {
    drag?.ghost?.remove();
    drag?.drop?.item.removeAttribute("data-drop");
    drag?.row.classList.remove("lifted");
    document.body.classList.remove("dragging");
    drag = null;
  }

  document.addEventListener("pointerdown", (event) => {
    if (drag || event.button || !event.target.matches(".grip")) return;
    const { pointerId: pointer, clientX: x, clientY: y } = event;
    drag = { row: event.target.closest(".row"), pointer, x, y, startX: x, startY: y };
  });
  document.addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
    if (pointerId !== drag?.pointer) return;
    Object.assign(drag, { x, y });
    if (!drag.ghost && Math.hypot(x - drag.startX, y - drag.startY) > START_PX) start(drag);
  });
  document.addEventListener("pointerup", ({ pointerId }) => {
    if (pointerId !== drag?.pointer) return;
    const [row, drop] = [drag.row, drag.ghost && dropAt()];
    stop();
    if (drop) Outbox.add({ op: "move", id: idOf(row), ...drop.values }, `Move ${nameOf(row)}`);
  });
  document.addEventListener("pointercancel", ({ pointerId }) => pointerId === drag?.pointer && stop());
  document.addEventListener("keydown", ({ key }) => key === "Escape" && stop());
})();
