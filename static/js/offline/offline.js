// A page's side of the service worker. The other scripts here begin on the event `offline:start`,
// and redraw on `offline:change`.
const Offline = (() => {
  const { storage, obstacle, parts } = Device;
  const REFRESH_ALL_MS = 5 * 60_000;
  const changed = () => document.dispatchEvent(new Event("offline:change"));
  const registration = async () => navigator.serviceWorker?.getRegistration().catch(() => {});
  const records = async () => (obstacle ? [] : Kept.all().catch(() => []));

  function note(key, value) {
    try {
      storage[key] = value;
    } catch {} // Storage is full.
  }

  // Not `serviceWorker.ready`, which goes on giving a worker that has been removed.
  async function worker() {
    const found = await registration();
    const one = found?.active ?? found?.waiting ?? found?.installing;
    while (["installing", "installed"].includes(one?.state)) await new Promise((resolve) => one.addEventListener("statechange", resolve, { once: true }));
    return one?.state !== "redundant" && one;
  }

  // Gives the reason for a failure, or "".
  async function ask(task, path) {
    const active = !obstacle && (await worker());
    if (!active) return obstacle || "This browser would not keep it.";
    const { port1, port2 } = new MessageChannel();
    active.postMessage({ task, path }, [port2]);
    const error = await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
    changed();
    return error;
  }

  async function keep(path) {
    if (obstacle) return obstacle;
    if (!(await registration())) {
      // Otherwise the browser may drop it all when it runs short of room.
      navigator.storage?.persist?.().catch(() => {});
      note("refreshed", `${Date.now()} ${storage.account}`);
      try {
        await navigator.serviceWorker.register(parts.dataset.worker);
      } catch {
        return "The server cannot be reached, or this browser blocks site data.";
      }
    }
    return ask("keep", path);
  }

  // Leaves what is not yet sent.
  async function removeAll() {
    await (await registration())?.unregister();
    if (self.caches) await Kept.clear().catch(() => {});
    changed();
  }

  // Lists may have been changed on another device.
  function refreshNowAndThen() {
    const [at, account] = (storage.refreshed ?? "0").split(" ");
    if (Math.abs(Date.now() - at) < REFRESH_ALL_MS && account === String(storage.account)) return;
    note("refreshed", `${Date.now()} ${storage.account}`);
    ask("refresh").then((error) => error && delete storage.refreshed);
  }

  async function start() {
    if (storage.clearing || parts.dataset.allowed === "no") await removeAll();
    delete storage.clearing;
    document.dispatchEvent(new Event("offline:start"));
    changed();
    if (matchMedia("(display-mode: standalone)").matches && !(await records()).length) keep(parts.dataset.home);
    refreshNowAndThen();
    addEventListener("online", refreshNowAndThen);
    document.addEventListener("visibilitychange", () => document.hidden || (changed(), refreshNowAndThen()));
  }

  return {
    start,
    ask,
    keep,
    removeAll,
    registration,
    records,
    changed,
    note,
    // The server has taken an edit, which the copy lacks until it is next fetched.
    outdate: (path) => note(`changed:${path}`, Date.now()),
    isBehind: ({ path, checked }) => Number(storage[`changed:${path}`]) > checked,
    when: LocalTime.full,
    part: (name) => document.importNode(parts.content.querySelector(`[data-part="${name}"]`), true),
  };
})();
