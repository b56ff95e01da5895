// Table mode: draws the board from the moves that this device knows, and polls for the others.
(() => {
  const POLL_MS = 1000;
  const SLOW_POLL_MS = 5000;
  const byId = (id) => document.getElementById(id);
  const get = (address, ms = 8000) => fetch(address, { cache: "no-store", signal: AbortSignal.timeout(ms) });
  const isBlank = !Battle.data().id;
  const unsent = () => Outbox.edits().filter(Outbox.isOwn).length;
  // A blank board plays on by itself. It gives way to the battle's own page when that is needed.
  let wantsOwnPage = isBlank && Boolean(Battle.id());
  let { setup } = Battle.data();
  let [polling, hasPolled, trouble] = [false, false, ""];
  // The board on show, and what it and the log were drawn from.
  let board, boardOf, logOf, timer;

  function draw(always = true) {
    const [{ layouts, starts }, moves] = [Battle.data(), Battle.moves()];
    const ids = moves.map((move) => move.id).sort().join();
    const lines = `${ids} ${unsent()}`;
    View.holdingStill(() => {
      notices();
      if (always || ids !== boardOf) Paint.board((board = new Board(layouts, moves, starts)));
      if (always || lines !== logOf) Log.paint(moves, board);
      [boardOf, logOf] = [ids, lines];
    });
  }

  function notices() {
    const { source, list } = Battle.data();
    const notes = new Map(Outbox.parked().map(({ url }) => [url.replace(/edit\/$/, ""), "Another game has moves that are not saved. Open it"]));
    const begun = !Battle.id() && Battle.allKept().find((one) => one.source === source && !one.finished);
    if (begun) notes.set(begun.began ?? Battle.address(begun.id), "You have a game in progress with this list. Go on with it");
    if (isBlank && (Battle.kept(Battle.id())?.list ?? list) !== list) notes.set(Battle.address(), "This shows the list as edited since the game began. With a signal, open the game as it began");
    const lines = [...notes].map(([href, text]) => Log.element("p", { className: "notice" }, Log.element("a", { href }, text)));
    if (Outbox.parked().length) lines[0].append(" ", Log.element("button", { id: "drop-parked" }, "Discard them"));
    if (lines.map((line) => line.outerHTML).join("") !== byId("elsewhere").innerHTML) byId("elsewhere").replaceChildren(...lines);

    if (byId("waits")) byId("waits").hidden = !unsent();
    for (const button of document.querySelectorAll("[data-ends] button")) button.disabled = unsent() > 0;
    if (!Outbox.edits().length && !Outbox.questioned().length) {
      Paint.write(byId("saved"), Battle.id() ? trouble || "Saved" : "");
      byId("saved").classList.toggle("failed", Boolean(trouble));
    }
  }

  // A player has joined, or a list or the result has changed.
  async function fetchPage() {
    const page = new DOMParser().parseFromString(await (await get(Battle.address(), 60_000)).text(), "text/html");
    Battle.reread(page);
    View.holdingStill(() => Idiomorph.morph(byId("workspace"), page.getElementById("workspace").outerHTML));
    draw();
    document.dispatchEvent(new Event("table:setup"));
    Outbox.retry();
  }

  async function catchUp() {
    // This page may be older than the moves that the device has, so it first asks for everything.
    const reply = await get(`${Battle.address()}moves/?after=${hasPolled ? Battle.version() : Battle.data().version - Number(isBlank)}`);
    if (reply.status === 404) return "Signed out, or deleted";
    if (reply.status !== 204) {
      const news = await reply.json();
      Battle.hear(news);
      setup = news.setup;
    } else if (!hasPolled) Battle.hear({ ...Battle.data(), whole: Battle.version() > Battle.data().version });
    hasPolled = true;
    const changed = setup !== Battle.data().setup;
    if (!isBlank && changed) await fetchPage();
    if (isBlank && !unsent() && (changed || wantsOwnPage || View.showing() === "game")) location.replace(Battle.address() + (View.showing() === "game" ? "#game" : ""));
    return "";
  }

  async function poll() {
    clearTimeout(timer);
    if (polling || document.hidden) return;
    polling = true;
    const starting = Outbox.edits().some((item) => Outbox.isOwn(item) && item.values.op === "start");
    if (Battle.id() && !starting) {
      const before = trouble;
      trouble = await catchUp().catch(() => "Offline");
      // The signal is back, so the outbox need not wait out its pause.
      if (before && !trouble && unsent()) Outbox.retry();
    }
    polling = false;
    timer = setTimeout(poll, Battle.data().finished ? SLOW_POLL_MS : POLL_MS);
    draw(false);
  }

  document.addEventListener("outbox:change", ({ detail: { done, stored } }) => {
    if (stored) Battle.taken(done, JSON.parse(stored));
    draw(false);
  });
  document.addEventListener("input", ({ target }) => {
    if (!target.closest("#workspace")) return;
    target.dataset.typed = "";
    const card = target.closest(".unit");
    if (card) View.holdingStill(() => Paint.unit(card, board.sides[card.closest("[data-side]").dataset.side]));
  });
  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-begins]")) return;
    event.preventDefault();
    event.stopPropagation();
    wantsOwnPage = true;
    if (!Battle.id()) Battle.begin();
  }, true);
  byId("elsewhere").addEventListener("click", ({ target }) => target.id === "drop-parked" && confirm("Discard the unsaved moves of other games?") && Outbox.dismiss(Outbox.parked()));
  document.addEventListener("table:view", () => draw());
  document.addEventListener("outbox:stale", poll);
  addEventListener("online", poll);
  addEventListener("storage", ({ key }) => key === `battle:${Battle.id()}` && (Battle.recall(), draw(false)));
  addEventListener("hashchange", () => isBlank && location.reload());
  document.addEventListener("DOMContentLoaded", () => (draw(), poll()));
})();
