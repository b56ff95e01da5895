// One ordered queue of edits, outside the region that is swapped.
//
// htmx by itself drops taps that come while a request is out. Here each tap gets a key and waits
// its turn, in local storage too, so it outlives a reload. The server does each key only once,
// which makes it safe to send again whatever may not have arrived.
const Queue = (() => {
  const home = document.getElementById("queue");
  const { url, page } = home.dataset;
  const prefix = `edit:${url}:`;
  const waiting = [];
  const whenEmpty = [];
  let sending = false;
  let failures = 0;
  let retry, fade;

  const workspace = () => document.getElementById("workspace");
  const edits = () => waiting.filter((item) => item.values);
  const stored = (action) => {
    try {
      return action(localStorage);
    } catch {
      return undefined; // Storage is blocked or full. The queue still works from memory.
    }
  };

  function edit(values, label) {
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const order = Math.max(Date.now(), (edits().at(-1)?.order ?? 0) + 1);
    const item = { values: { ...values, key }, label, order };
    stored((storage) => storage.setItem(prefix + key, JSON.stringify(item)));
    push(item);
  }

  // Folding is decided by the server too, and takes its turn so that replies never cross.
  function fold(change, then) {
    push({ change, then });
  }

  function push(item) {
    waiting.push(item);
    report();
    if (!failures) send();
  }

  async function send() {
    clearTimeout(retry);
    if (sending) return;
    const item = waiting[0];
    if (!item) return whenEmpty.splice(0).forEach((action) => action());
    sending = true;
    const open = new Set((workspace().dataset.open ?? "").split(",").filter(Boolean));
    item.change?.(open);
    const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
    let reply;
    home.addEventListener("htmx:afterRequest", (event) => (reply = event.detail.xhr), { once: true });
    await htmx
      .ajax(item.values ? "POST" : "GET", item.values ? url : page, {
        source: home,
        target: "#workspace",
        swap: "morph",
        headers: { "X-CSRFToken": token },
        values: { ...item.values, open: [...open].join(",") },
      })
      .catch(() => {});
    sending = false;
    if (isWorkspace(reply)) {
      failures = 0;
      finish(item);
      announce(workspace().dataset.notice, workspace().dataset.refused);
      report();
      item.then?.();
      send();
    } else {
      failures += 1;
      report(reply);
      retry = setTimeout(send, Math.min(500 * 2 ** failures, 15000));
    }
  }

  // A hotspot's sign-in page also answers 200, and must not count as a save.
  const isWorkspace = (reply) => [200, 422].includes(reply?.status) && reply.responseText.includes('id="workspace"');

  function finish(item) {
    waiting.splice(waiting.indexOf(item), 1);
    if (item.values) stored((storage) => storage.removeItem(prefix + item.values.key));
  }

  function announce(text, refused) {
    if (!text) return;
    const toast = document.getElementById("toast");
    toast.textContent = text;
    toast.classList.toggle("error", Boolean(refused));
    clearTimeout(fade);
    fade = setTimeout(() => (toast.textContent = ""), refused ? 8000 : 2500);
  }

  let cause = "";
  let refusedOutright = false;
  function report(reply) {
    const pending = edits();
    const banner = document.getElementById("unsaved");
    document.getElementById("saved").textContent = !pending.length ? "Saved" : failures ? "Not saved" : "Saving…";
    home.dataset.pending = waiting.length;
    banner.hidden = !failures;
    if (!failures) return;
    if (reply) {
      const answer = new DOMParser().parseFromString(reply.responseText, "text/html");
      cause = answer.getElementById("cause")?.textContent ?? "The server cannot be reached.";
      refusedOutright = reply.status >= 400 && reply.status < 500;
    }
    const count = pending.length === 1 ? "1 edit is" : `${pending.length} edits are`;
    banner.textContent = `${pending.length ? `${count} not saved yet. ` : ""}${cause} Retrying…`;
    const list = banner.appendChild(document.createElement("ul"));
    for (const { label } of pending.slice(0, 5)) list.appendChild(document.createElement("li")).textContent = label;
    if (!refusedOutright) return;
    const drop = banner.appendChild(document.createElement("button"));
    drop.textContent = "Drop the first one";
    drop.onclick = () => {
      if (!sending) finish(waiting[0]);
      failures = 0;
      report();
      send();
    };
  }

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target.id === "workspace") detail.shouldSwap = isWorkspace(detail.xhr);
  });
  Object.assign(Idiomorph.defaults.callbacks, {
    beforeNodeMorphed: (node) => !node.hasAttribute?.("data-keep"),
    beforeAttributeUpdated: (name) => name !== "open",
  });
  addEventListener("online", send);
  addEventListener("beforeunload", (event) => failures && edits().length && event.preventDefault());

  document.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (!form.matches("[data-edit]")) {
      if (!waiting.length || failures) return;
      event.preventDefault();
      whenEmpty.push(() => form.requestSubmit(button));
      return;
    }
    event.preventDefault();
    if (button?.name === "do") edit({ do: button.value }, button.ariaLabel ?? button.textContent.trim());
  });

  // Let saves finish before following a link, so that the next page has them.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='/']");
    if (!link || !waiting.length || failures || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    whenEmpty.push(() => location.assign(link.href));
  });

  document.addEventListener("DOMContentLoaded", () => {
    const left = stored((storage) => Object.keys(storage).filter((key) => key.startsWith(prefix)).map((key) => JSON.parse(storage[key])));
    waiting.push(...(left ?? []).sort((a, b) => a.order - b.order));
    report();
    send();
  });

  return { edit, fold, waiting };
})();
