// "Keep on this device", on a list's pages. A kept list is fetched again after its edits.
const KeepButton = (() => {
  const QUIET_MS = 1500;
  const box = () => document.getElementById("keep");
  const path = box()?.dataset.path;
  let record, busy, error, timer;

  async function show() {
    record = (await Offline.records()).find((one) => one.path === path);
    const kept = record && `Kept on this device, ${Offline.when(record.checked)}${record.missing.some((address) => address !== record.play) ? ", without its PDF" : ""}.`;
    const text = busy ? "Keeping…" : error ? `Not kept. ${error}` : (kept ?? "");
    const [button, line] = [box().querySelector("button"), box().querySelector("p")];
    button.textContent = record ? "Remove from this device" : "Keep on this device";
    if (line.textContent !== text) line.textContent = text;
  }

  async function press() {
    if (busy) return;
    if (record) {
      // The only copy cannot be fetched again with no signal, and a second tap may be a slip.
      if (confirm("Remove this list from this device? It stays on the server.")) await Kept.remove(path);
    } else {
      busy = true;
      show();
      error = await Offline.keep(path);
      busy = false;
    }
    show();
  }

  function refresh() {
    clearTimeout(timer);
    timer = null;
    Offline.ask("refresh", path);
  }

  document.addEventListener("offline:start", () => {
    if (!path) return;
    let revision = document.getElementById("workspace")?.dataset.revision;
    document.addEventListener("offline:change", show);
    document.addEventListener("outbox:change", ({ detail }) => {
      const now = document.getElementById("workspace").dataset.revision;
      if (!(record || busy) || (now === revision && !detail.done?.values)) return;
      revision = now;
      Offline.outdate(path);
      clearTimeout(timer);
      timer = setTimeout(refresh, QUIET_MS);
    });
    document.addEventListener("visibilitychange", () => document.hidden && timer && refresh());
    refresh();
  });

  return { press: () => show().then(press) };
})();
