// The battle as this device knows it: the page's moves, those kept from later visits, and the
// outbox's. It is kept in local storage as `battle:ID`, so a stale page still shows the latest board.
const Battle = (() => {
  const MOST_KEPT = 20;
  const ID_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789";
  const { family } = document.getElementById("outbox").dataset;
  const dataOf = (page) => JSON.parse(page.getElementById("table-data").textContent);
  const mint = (length) => [...crypto.getRandomValues(new Uint8Array(length))].map((byte) => ID_LETTERS[byte % 32]).join("");

  let data = dataOf(document);
  // A blank board has no id until its first move, and then has it in its address, after the #.
  let id = data.id || (location.hash.match(/^#([a-z2-9]{12})$/)?.[1] ?? "");
  let version = data.id ? data.version : -1;
  let known = new Map();
  const learn = (moves) => moves.forEach((move) => known.set(move.id, move));

  function kept(other) {
    try {
      return JSON.parse(localStorage.getItem(`battle:${other}`));
    } catch {
      return null; // Storage is blocked.
    }
  }

  function allKept() {
    try {
      const names = Object.keys(localStorage).filter((name) => name.startsWith("battle:"));
      return names.map((name) => kept(name.slice("battle:".length))).sort((a, b) => b.at - a.at);
    } catch {
      return [];
    }
  }

  function write(record) {
    try {
      const unsent = Object.keys(localStorage).filter((name) => name.startsWith("edit:")).join();
      for (const old of allKept().slice(MOST_KEPT)) if (!unsent.includes(old.id)) localStorage.removeItem(`battle:${old.id}`);
      localStorage.setItem(`battle:${record.id}`, JSON.stringify(record));
    } catch {} // Storage is blocked or full. The server has these moves.
  }

  function recall() {
    const record = id && kept(id);
    if (!record) return;
    learn(record.moves);
    version = Math.max(version, record.version);
  }

  function keep() {
    if (!id) return;
    const { name, source, finished } = data;
    const { list = data.list, began = data.id ? undefined : `${location.pathname}#${id}` } = kept(id) ?? {};
    write({ id, name, source, list, began, finished, version, moves: [...known.values()], at: Date.now() });
  }

  function begin() {
    id = mint(12);
    history.replaceState(null, "", `#${id}`);
    Outbox.sendTo(`${family}${id}/edit/`);
    keep();
    Outbox.add({ op: "start", list: data.sealed }, `Start a game with ${data.name}`);
  }

  function unsent() {
    const items = Outbox.edits().filter((item) => Outbox.isOwn(item) && item.values.move);
    const moves = items.map(({ values, label }) => ({ ...JSON.parse(values.move), by: data.own, summary: label, unsent: true }));
    return moves.filter((move) => !known.has(move.id));
  }

  // `news` is the reply to a poll.
  function hear(news) {
    if (news.whole) known = new Map();
    else recall();
    learn(news.moves);
    version = news.whole ? news.version : Math.max(version, news.version);
    keep();
  }

  // The server has taken a move, which may be another battle's.
  function taken(item, move) {
    if (Outbox.isOwn(item)) return hear({ moves: [move], version });
    const record = kept(item.url.split("/").at(-3));
    if (record) write({ ...record, moves: [...record.moves, move] });
  }

  function reread(page) {
    data = dataOf(page);
    hear({ moves: data.moves, version: data.version });
  }

  learn(data.moves);
  recall();
  keep();
  if (id) Outbox.sendTo(`${family}${id}/edit/`);

  return {
    data: () => data,
    id: () => id,
    version: () => version,
    address: (other = id) => `${family}${other}/`,
    moves: () => [...known.values(), ...unsent()],
    mint,
    begin,
    hear,
    taken,
    reread,
    recall,
    kept,
    allKept,
  };
})();
