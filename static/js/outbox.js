// The outbox: one ordered queue for the edits of a list, a collection or a battle.
//
// htmx by itself drops taps that come while a request is out. Here each tap gets a key and waits
// its turn, in local storage too, so it outlives a reload. The server does each key only once, so
// whatever may not have arrived is simply sent again. builder/core/outbox.py describes the replies.
//
// Other scripts add edits with `Outbox.add`, and redraw on the event `outbox:change`.
//
// A battle's page draws itself, and names a `data-family` of addresses. It then also sends what
// was left for the others of that family, and hears `outbox:stale` in place of a new workspace.
const Outbox = (() => {
  const home = document.getElementById("outbox");
  const { page, family } = home.dataset;
  const prefix = `edit:${family ?? `${home.dataset.url}:`}`;
  const nameOf = (item) => `edit:${item.url}:${item.values.key}`;
  const fromStorage = (name, text) => ({ ...JSON.parse(text), url: name.slice("edit:".length, name.lastIndexOf(":")) });
  const isOwn = (item) => !item.url || item.url === home.dataset.url;
  const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  const tab = randomId();
  const HELD = 423;
  const workspace = () => document.getElementById("workspace");

  // An edit is {url, values, label, order}. A read is {read}, and is never stored.
  let waiting = [];
  // Edits that the server has questioned, each with its `question` as HTML.
  let questioned = [];
  // Edits for another page, which the server will not take now. They stay in storage.
  let parked = [];
  // Why the last request failed, as {cause, status}. Null if it did not.
  let failure = null;
  let sending = null;
  let failures = 0;
  let retry;
  const whenEmpty = [];

  const edits = () => waiting.filter((item) => item.values);
  const changed = (detail = {}) => document.dispatchEvent(new CustomEvent("outbox:change", { detail, bubbles: true }));

  function withStorage(action) {
    try {
      return action(localStorage);
    } catch {
      return undefined; // Storage is blocked or full. The outbox still works from memory.
    }
  }
  const store = (item) => withStorage((storage) => storage.setItem(nameOf(item), JSON.stringify(item)));

  function release(item) {
    waiting = waiting.filter((other) => other !== item);
    questioned = questioned.filter((other) => other !== item);
    parked = parked.filter((other) => other !== item);
  }

  function forget(item) {
    release(item);
    if (item.values) withStorage((storage) => storage.removeItem(nameOf(item)));
  }

  // Takes up what an earlier page, or another tab, has left unsent or unanswered.
  function adopt() {
    parked = [];
    const known = new Set([...edits(), ...questioned].map(nameOf));
    const left = withStorage((storage) =>
      Object.keys(storage)
        .filter((name) => name.startsWith(prefix) && !known.has(name))
        .map((name) => fromStorage(name, storage[name])),
    );
    for (const item of (left ?? []).sort((a, b) => a.order - b.order)) (item.question ? questioned : waiting).push(item);
  }

  // `revision` and `tab` let the server tell what this page had seen when the player tapped.
  // For a field, `typed` is what it showed before and after, as {was, now}.
  function add(values, label, typed) {
    const order = Math.max(Date.now(), (edits().at(-1)?.order ?? 0) + 1);
    const item = { url: home.dataset.url, values: { revision: workspace().dataset.revision ?? "", ...values, tab, key: randomId() }, label, order, typed };
    store(item);
    waiting.push(item);
    changed();
    if (!failures) send();
  }

  // A request that replaces the workspace waits its turn too, so that replies never cross.
  function read(source, issue) {
    waiting.push({ read: issue, source });
    changed();
    send();
  }

  const request = (method, address, options) =>
    htmx.ajax(method, address, { source: home, target: "#workspace", swap: "morph", ...options }).catch(() => {});
  const refresh = () => (family ? (document.dispatchEvent(new Event("outbox:stale")), carryOn()) : read(home, () => request("GET", page)));

  function post(item) {
    const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
    request("POST", item.url, { headers: { "X-CSRFToken": token }, values: item.values });
  }

  function send() {
    clearTimeout(retry);
    if (sending) return;
    waiting = waiting.filter((item) => item.values || item.source.isConnected);
    if (!waiting.length) {
      changed();
      return whenEmpty.splice(0).forEach((action) => action());
    }
    const item = (sending = waiting.find((one) => !isOwn(one)) ?? waiting[0]);
    // The listener is on the element itself, because the reply may take it out of the page.
    (item.source ?? home).addEventListener("htmx:afterRequest", ({ detail }) => queueMicrotask(() => answered(item, detail.xhr)), { once: true });
    item.values ? post(item) : item.read();
  }

  // A hotspot's sign-in page also answers 200, and must not count as a save.
  const isAnswer = (xhr) => [200, 409, 422, HELD].includes(xhr.status) && xhr.responseText.includes('id="outcome"');

  function answered(item, xhr) {
    sending = null;
    if (!isOwn(item) && xhr.status >= 400 && xhr.status <= 500 && (xhr.status === HELD || !isAnswer(xhr))) return park(item.url);
    if (!isAnswer(xhr)) return failed(xhr.status, causeIn(xhr.responseText));
    const outcome = document.getElementById("outcome");
    if (xhr.status === HELD) return failed(HELD, outcome.dataset.notice);
    [failure, failures] = [null, 0];
    const question = outcome.innerHTML.trim();
    outcome.replaceChildren();
    // A questioned edit never leaves the storage, or another tab would take it as answered.
    if (question && waiting.includes(item)) ask(item, question);
    else forget(item);
    changed({ done: item, stored: outcome.dataset.stored, notice: outcome.dataset.notice, refused: xhr.status !== 200 });
    send();
  }

  function park(url) {
    parked.push(...waiting.filter((item) => item.url === url));
    waiting = waiting.filter((item) => item.url !== url);
    carryOn();
  }

  const causeIn = (html) =>
    new DOMParser().parseFromString(html, "text/html").getElementById("cause")?.textContent ?? "The server cannot be reached.";

  function failed(status, cause) {
    const tapped = waiting.some((item) => item.read && item.source !== home);
    waiting = edits();
    if (tapped && !status) changed({ notice: "Opening that needs a connection.", refused: true });
    // A read that merely met a bad connection leaves nothing unsaved.
    if (waiting.length || status === 404) failure = { cause, status };
    if (!waiting.length) return send();
    failures += 1;
    whenEmpty.splice(0).forEach((action) => action());
    retry = setTimeout(send, Math.min(500 * 2 ** failures, 15000));
    changed();
  }

  // A question takes the place of one about the same button, or about the text that was typed over.
  function ask(item, question) {
    release(item);
    item.question = question;
    const subject = ({ values }) => [values.op, values.id, values.field].join();
    const replaces = (other) => subject(other) === subject(item) && other.typed?.now === item.typed?.was;
    questioned.filter(replaces).forEach(forget);
    questioned.push(item);
    store(item);
  }

  function dismiss(items) {
    items.forEach(forget);
    carryOn();
  }

  function carryOn() {
    if (!edits().length) failures = 0;
    if (!edits().length && failure?.status !== 404) failure = null;
    changed();
    send();
  }

  document.addEventListener("htmx:confirm", (event) => {
    const { elt, target, issueRequest } = event.detail;
    if (target.id !== "workspace" || elt === home) return;
    event.preventDefault();
    read(elt, () => issueRequest(true));
  });
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.target.id !== "workspace") return;
    const parts = [...workspace().querySelectorAll("[data-version]")];
    detail.parameters.have = parts.map((part) => part.dataset.version).join();
    detail.parameters.open = workspace().dataset.open ?? "";
    // An address has a limited length. Without `have`, the reply is just larger.
    if (detail.verb === "get" && parts.length > 150) detail.parameters.have = "";
  });
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target.id === "workspace") detail.shouldSwap = isAnswer(detail.xhr);
  });
  Object.assign(Idiomorph.defaults.callbacks, {
    beforeNodeMorphed: (shown, sent) => !sent.hasAttribute?.("data-keep"),
    // What the player has opened, typed or chosen is left to the page's own scripts.
    beforeAttributeUpdated: (name, node) =>
      !["open", "checked", "selected"].includes(name) && !(name === "value" && node.matches("input:not([type=hidden]), textarea")),
  });

  document.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (form.matches("[data-edit]")) {
      event.preventDefault();
      if (button?.name === "do") add(Object.fromEntries(new URLSearchParams(button.value)), button.ariaLabel ?? button.textContent.trim());
    } else if (waiting.length && !failures) {
      event.preventDefault();
      whenEmpty.push(() => form.requestSubmit(button));
    }
  });
  // Let saves finish before following a link, so that the next page has them.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='/']");
    if (!link || !waiting.length || failures || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    whenEmpty.push(() => location.assign(link.href));
  });

  addEventListener("online", send);
  addEventListener("beforeunload", (event) => failure?.status === 0 && edits().length && event.preventDefault());
  // Another tab has sent or answered an edit that this one also holds. Storage has the last word.
  addEventListener("storage", ({ key }) => {
    const item = [...edits(), ...questioned].find((one) => nameOf(one) === key);
    if (!item || item === sending) return;
    const text = localStorage.getItem(key);
    const stored = text && fromStorage(key, text);
    if (stored && stored.question === item.question) return;
    release(item);
    if (stored) (stored.question ? questioned : waiting).push(stored);
    carryOn();
    refresh();
  });
  // A tab that comes back into view catches up with the others.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    adopt();
    refresh();
  });
  document.addEventListener("DOMContentLoaded", () => {
    adopt();
    changed();
    send();
  });

  return {
    add,
    dismiss,
    retry: () => (edits().length ? send() : refresh()),
    edits,
    busy: () => waiting.length,
    questioned: () => questioned,
    parked: () => parked,
    isOwn,
    // For a battle that gets its address with its first move.
    sendTo: (url) => (home.dataset.url = url),
    failure: () => failure,
  };
})();
