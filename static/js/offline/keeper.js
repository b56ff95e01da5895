// In the service worker: fetches copies by the plans of builder/offline/plans.py.
// A new copy takes the place of the old one only once it is whole.
const Keeper = (() => {
  const WAIT_MS = 30_000;
  const FILES = /<(?:script|link|img)\b[^>]*? (?:src|href)="([^"]+)"|url\("([^"]+)"\)/g;

  class Refusal extends Error {
    constructor(status) {
      super(status === 404 ? "It was deleted, or you are signed out." : "The server could not send it. Try again shortly.");
      this.status = status;
    }
  }

  const get = (address, options) => fetch(address, { redirect: "error", signal: AbortSignal.timeout(WAIT_MS), ...options });

  async function page(address, version) {
    const reply = await get(address, { cache: "no-store", headers: { "Battleline-Keep": "1" } });
    const from = reply.headers.get("Battleline-Version");
    if (!from || (version && from !== version)) throw new Refusal(502);
    if (!reply.ok) throw new Refusal(reply.status);
    return reply;
  }

  // The server answers any `?v=` with the file that it has now, so the content is checked.
  async function file(url) {
    const hash = url.searchParams.get("v");
    const held = hash && (await caches.match(url, { ignoreVary: true }));
    if (held) return held;
    for (const cache of ["default", "reload"]) {
      const reply = await get(url, { cache });
      if (!reply.ok || reply.headers.get("Content-Type")?.startsWith("text/html")) continue;
      const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await reply.clone().arrayBuffer()));
      if ([...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("").startsWith(hash ?? "")) return reply;
    }
    throw new Refusal(502);
  }

  async function store(cache, url, reply, seen) {
    const type = reply.headers.get("Content-Type") ?? "";
    const text = /^text\/(html|css)/.test(type) ? await reply.clone().text() : "";
    await cache.put(url, reply);
    // In a page, url("…") could only be something that a player typed.
    const used = [...text.matchAll(FILES)].map((found) => found[type.startsWith("text/css") ? 2 : 1]).filter(Boolean);
    const wanted = [...new Set(used)].map((address) => new URL(address, url)).filter(({ href }) => href.startsWith(location.origin + SITE.static) && !seen.has(href));
    wanted.forEach(({ href }) => seen.add(href));
    await Promise.all(wanted.map(async (one) => store(cache, one, await file(one), seen)));
  }

  async function copy(record, mustExist) {
    // Opened first: if a sign-out clears the device meanwhile, what follows is written to nowhere.
    const [cache, seen] = [await caches.open(record.cacheName), new Set()];
    const add = async (address) => store(cache, new URL(address, location), await page(address, record.version), seen);
    try {
      if (mustExist && !(await Kept.find(record.path))) return await caches.delete(record.cacheName);
      for (const address of record.pages) await add(address);
      for (const address of record.extras) {
        await add(address).catch((error) => {
          if (!(error instanceof Refusal)) throw error;
          record.missing.push(address);
          if (error.status >= 429) record.stamp = ""; // The server was busy, so ask again next time.
        });
      }
      await Kept.write(cache, record);
      await Kept.removeOlder(record);
    } catch (error) {
      await caches.delete(record.cacheName);
      throw error;
    }
  }

  async function amend(record, changes) {
    if (await caches.has(record.cacheName)) await Kept.write(await caches.open(record.cacheName), { ...record, ...changes });
  }

  // What the server no longer has is only marked: this may be the last copy of it.
  async function planOf(path, old) {
    try {
      return await (await page(`${SITE.plan}?${new URLSearchParams({ a: path })}`)).json();
    } catch (error) {
      if (old && error.status === 404) await amend(old, { gone: true });
      throw error;
    }
  }

  // `how` is "keep", "refresh" for only what is kept already, or "upgrade".
  async function fetchIfChanged(path, how) {
    const [old, home, checked] = [await Kept.find(path), await Kept.find(SITE.home), Date.now()];
    if (!old && how === "refresh") return;
    const plan = await planOf(path, old);
    // The offline home's version is the one that the player has agreed to.
    const agreed = how === "upgrade" || !home || home.version === plan.version;
    if (path === SITE.home && !agreed) return;
    if (old?.stamp !== plan.stamp || (agreed && old.version !== plan.version)) {
      await copy({ ...plan, path, checked, missing: [], cacheName: Kept.nameFor(path, plan.version) }, Boolean(old));
    } else await amend(old, { checked, gone: false });
  }

  const turns = new Map();
  function update(path, how) {
    const next = () => fetchIfChanged(path, how);
    turns.set(path, (turns.get(path) ?? Promise.resolve()).then(next, next));
    return turns.get(path);
  }

  async function refreshAll() {
    for (const { path } of await Kept.all()) {
      await update(path, "refresh").catch((error) => error.status === 404 || Promise.reject(error));
    }
  }

  const explain = (error) =>
    error instanceof Refusal ? error.message : error.name === "QuotaExceededError" ? "This device has no room for it." : "The server cannot be reached.";

  return {
    explain,
    tasks: {
      keep: (path) => update(SITE.home, "keep").then(() => update(path, "keep")),
      refresh: (path) => (path ? update(path, "refresh") : refreshAll()),
      upgrade: () => update(SITE.home, "upgrade").then(refreshAll),
    },
  };
})();
