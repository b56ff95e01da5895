// Sends what other pages have left unsent. A page's own outbox sends its own.
const Sender = (() => {
  const RETRY_MS = 15_000;
  // By address, why the server would not take the next item. Its own page can say more.
  const stopped = new Map();
  let running, timer;

  async function post(url, { values }) {
    const headers = { "HX-Request": "true", "X-CSRFToken": Device.cookie("csrftoken") };
    const reply = await fetch(url, { method: "POST", headers, body: new URLSearchParams(values), signal: AbortSignal.timeout(20_000) });
    if (!reply.headers.has("Battleline-Version") || reply.status >= 429) throw new Error("No answer");
    const outcome = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("outcome");
    return { status: reply.ok && !outcome ? 403 : reply.status, stored: outcome?.dataset.stored };
  }

  // Stops at a question or a refusal, which the player must see beside the list.
  async function sendGroup({ url, path, items }) {
    const kept = (await Offline.records()).some((record) => record.path === path);
    let sent = false;
    for (const item of items) {
      if (item.question || !Device.storage[item.name]) continue;
      const { status, stored } = await post(url, item);
      if (status !== 200) {
        stopped.set(url, status);
        break;
      }
      if (KeptBattles.isBattle(path)) KeptBattles.taken(path, stored);
      else if (kept) Offline.outdate(path);
      delete Device.storage[item.name];
      sent = true;
    }
    if (sent && kept) Offline.ask("refresh", path);
    else if (sent && items[0].values.op === "start") KeptBattles.keep(path);
  }

  async function send() {
    if (running) return;
    clearTimeout(timer);
    running = true;
    const { url: own, family = own } = document.getElementById("outbox")?.dataset ?? {};
    const groups = Unsent.groups().filter(({ url }) => !(family && url.startsWith(family)) && !stopped.has(url));
    for (const group of groups) await sendGroup(group).catch(() => {});
    running = false;
    timer = setTimeout(send, RETRY_MS);
    if (groups.length) Offline.changed();
  }

  document.addEventListener("offline:start", () => {
    addEventListener("online", send);
    document.addEventListener("visibilitychange", () => document.hidden || send());
    send();
  });

  return { stopped, retry: () => (stopped.clear(), send()) };
})();
