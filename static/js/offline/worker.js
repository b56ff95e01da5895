// The service worker. Pages come from the network whenever it answers, and nothing is stored in
// passing: only keeper.js writes. builder/offline/views.py defines SITE.
const PAGE_WAIT_MS = 3000;
const PDF_WAIT_MS = 10_000;

// The address under which a page would be kept.
function keptAddress({ pathname, search, searchParams: query }) {
  if (query.has("as") || query.has("tool")) return pathname + search;
  return query.has("term") || query.has("glossary") ? `${pathname}?glossary=all` : pathname;
}

// Storage that fails must not take the site with it.
const copyOf = (address) => Kept.match(address).catch(() => {});

// Bad Wi-Fi can also stall halfway through a reply.
async function whole(pending) {
  const reply = await pending;
  await reply.clone().arrayBuffer();
  return reply;
}

// "Try again" adds `wait`, so that a slow connection can still get past what is kept.
function inTime(pending, { searchParams: query }) {
  if (query.has("wait")) return pending;
  const late = new Promise((_, reject) => setTimeout(reject, query.has("as") ? PDF_WAIT_MS : PAGE_WAIT_MS));
  return Promise.race([whole(pending), late]);
}

async function networkFirst(request, url) {
  const pending = fetch(request);
  pending.catch(() => {});
  const isOurs = (reply) => reply.headers.has("Battleline-Version");
  const copy = await copyOf(keptAddress(url));
  if (copy) {
    const reply = await inTime(pending, url).catch(() => {});
    // A redirect cannot be read, and may lead to a sign-in that the player needs.
    return reply && (reply.type === "opaqueredirect" || (isOurs(reply) && reply.status < 500)) ? reply : copy;
  }
  const home = request.mode === "navigate" && (await copyOf(SITE.home));
  if (!home) return pending;
  // Other pages may take their time. Another site's page is shown, since it may be here to stay.
  const reply = await (SITE.starts.includes(url.pathname) ? inTime(pending, url) : pending).catch(() => {});
  return reply && (isOurs(reply) || ![502, 503, 504].includes(reply.status)) ? reply : home;
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET" || url.origin !== location.origin || /^\/(api|admin)\//.test(url.pathname)) return;
  if (url.pathname.startsWith(SITE.static)) {
    const held = caches.match(request, { ignoreVary: true }).catch(() => {});
    event.respondWith(held.then((found) => found ?? fetch(request)));
  } else if (request.mode === "navigate" || url.searchParams.has("term")) event.respondWith(networkFirst(request, url));
});

addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("message", (event) => {
  const { task, path } = event.data;
  if (task === "take-over") return event.waitUntil(skipWaiting());
  const answer = (error) => event.ports[0].postMessage(error);
  event.waitUntil(Keeper.tasks[task](path).then(() => answer(""), (error) => answer(Keeper.explain(error))));
});
