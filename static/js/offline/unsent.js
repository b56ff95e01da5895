// Everything in the outbox's storage, whichever page put it there.
const Unsent = (() => {
  const { storage } = Device;

  // By the page that they belong to, each as {path, url, items}, with the items in order.
  function groups() {
    const found = new Map();
    for (const name of Object.keys(storage)) {
      const url = name.match(/^edit:(.+):[^:]+$/)?.[1];
      if (!url) continue;
      if (!found.has(url)) found.set(url, { url, path: url.replace(/[^/]+\/$/, ""), items: [] });
      found.get(url).items.push({ ...JSON.parse(storage[name]), name });
    }
    for (const { items } of found.values()) items.sort((a, b) => a.order - b.order);
    return [...found.values()];
  }

  function sentence() {
    const all = groups().flatMap(({ items }) => items);
    // A game's start waits here too, but is no move.
    const count = all.filter(({ values }) => values.op !== "start").length;
    if (all.length && !count) return "A game begun on this device has not been sent.";
    return count ? `${count === 1 ? "1 move or edit on this device has" : `${count} moves or edits on this device have`} not been sent.` : "";
  }

  return { groups, sentence };
})();
