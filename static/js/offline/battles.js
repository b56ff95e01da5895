// A battle is kept as soon as it is opened, and a kept list's Play needs no server.
// table-store.js keeps each battle's moves in local storage, so its page is seldom fetched again.
const KeptBattles = (() => {
  const MOST_KEPT = 20;
  const PROBE_MS = 3000;
  const { storage } = Device;
  const { battles: family, probe } = Device.parts.dataset;
  const nameOf = (path) => `battle:${path.slice(family.length, -1)}`;
  const stored = (path) => JSON.parse(storage[nameOf(path)] ?? "null");
  const pathOf = (id) => `${family}${id}/`;

  async function keep(path) {
    const error = await Offline.keep(path);
    const records = (await Offline.records()).filter(({ kind }) => kind === "battle");
    if (records.length > MOST_KEPT) for (const old of records) if (!storage[nameOf(old.path)]) await Kept.remove(old.path);
    const line = document.getElementById("battle-kept");
    const isKept = records.some((record) => record.path === path);
    if (line) line.textContent = isKept ? "This game is kept on this device, and opens with no signal." : `With no signal, keep this page open. ${error}`;
  }

  // Those that began on a kept list's blank board, and have no page of their own here yet.
  function begun(records) {
    const all = Object.keys(storage).flatMap((name) => (name.startsWith("battle:") ? [JSON.parse(storage[name])] : []));
    return all
      .map((battle) => ({ ...battle, path: pathOf(battle.id), list: records.find(({ play }) => play && battle.began?.startsWith(`${play}#`)) }))
      .filter(({ path, list }) => list && !records.some((record) => record.path === path));
  }

  // The server has taken something that another page left unsent.
  function taken(path, move) {
    const battle = stored(path);
    if (battle && move) Offline.note(nameOf(path), JSON.stringify({ ...battle, moves: [...battle.moves, JSON.parse(move)] }));
  }

  const isReachable = () =>
    fetch(probe, { cache: "no-store", signal: AbortSignal.timeout(PROBE_MS) }).then(
      (reply) => reply.ok && reply.headers.has("Battleline-Version"),
      () => false,
    );

  function offerBlankBoards() {
    let lists = [];
    let reached = null;
    document.addEventListener("offline:change", async () => (lists = (await Offline.records()).filter(({ play, missing }) => play && !missing.includes(play))));
    const play = async (event) => {
      const { target: form, submitter: button } = event;
      const list = button?.getAttribute("formaction") === family && lists.find(({ pages }) => pages.includes(button.value));
      if (!list || button === reached) return;
      event.preventDefault();
      event.stopPropagation();
      if (!(await isReachable())) return location.assign(list.play);
      reached = button;
      form.requestSubmit(button);
    };
    document.addEventListener("submit", play, true);
    addEventListener("pageshow", () => (reached = null));
  }

  document.addEventListener("offline:start", () => {
    offerBlankBoards();
    if (!document.querySelector("[data-keeps-itself]")) return;
    const keepThis = () => Battle.id() && keep(pathOf(Battle.id()));
    document.addEventListener("table:setup", keepThis);
    document.addEventListener("outbox:change", ({ detail: { done } }) => done?.values?.op === "start" && keep(done.url.replace(/edit\/$/, "")));
    addEventListener("online", keepThis);
    keepThis();
  });

  return {
    keep,
    begun,
    taken,
    isBattle: (path) => path.startsWith(family),
    lastPlayed: (path) => stored(path)?.at ?? 0,
    forget: (path) => delete storage[nameOf(path)],
  };
})();
