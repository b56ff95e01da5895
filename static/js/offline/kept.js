// What is kept on this device, for pages and the service worker alike.
//
// Each list or battle has a cache of its own, with its pages and every file that they use, so its
// pages never meet another version's scripts. A cache counts once its record is in it.
// Pages and workers of different versions share these caches: only ever add to their format.
const Kept = (() => {
  const RECORD = "/offline/record";
  const names = async (path) => (await caches.keys()).filter((name) => name.startsWith(path ? `kept ${path} ` : "kept "));

  // The newest whole copy of each thing, as its plan with `path`, `cacheName` and `checked`.
  async function all(path) {
    const records = await Promise.all((await names(path)).map(async (cacheName) => (await caches.match(RECORD, { cacheName }))?.json()));
    return [...new Map(records.filter(Boolean).map((record) => [record.path, record])).values()];
  }

  async function match(address) {
    for (const { cacheName } of await all()) {
      const found = await caches.match(address, { cacheName, ignoreVary: true });
      if (found) return found;
    }
  }

  const drop = (some) => Promise.all(some.map((name) => caches.delete(name)));

  return {
    all,
    match,
    find: async (path) => (await all(path))[0],
    nameFor: (path, version) => `kept ${path} ${version} ${Date.now()}`,
    write: (cache, record) => cache.put(RECORD, new Response(JSON.stringify(record))),
    remove: async (path) => drop(await names(path)),
    clear: async () => drop(await names()),
    async removeOlder({ path, cacheName }) {
      const found = await names(path);
      await drop(found.slice(0, Math.max(found.indexOf(cacheName), 0)));
    },
  };
})();
