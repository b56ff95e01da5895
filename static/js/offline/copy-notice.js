// On a page that came from this device: how old it is, and whether its verdict still holds.
document.addEventListener("offline:start", async () => {
  const again = new URL(location);
  again.searchParams.set("wait", Date.now());
  document.getElementById("try-again")?.setAttribute("href", again);

  const line = document.querySelector("[data-kept-copy] span");
  const record = line && (await Offline.records()).find(({ pages, extras }) => [...pages, ...extras].some((page) => page.split("?")[0] === location.pathname));
  if (record?.kind !== "list") return;
  const editing = location.pathname === record.path && typeof Outbox !== "undefined";
  const behind = Offline.isBehind(record);
  const outdated = behind || (!editing && Unsent.groups().some(({ path }) => path === record.path));
  line.textContent = `Offline copy of ${Offline.when(record.checked)}.${outdated ? " It lacks your latest edits, and so does its PDF." : ""}`;
  line.parentElement.classList.toggle("outdated", outdated);
  for (const status of outdated ? document.querySelectorAll("[data-status]") : []) {
    status.textContent = status.dataset.status = "Out of date";
    const panel = status.closest("#status, #budget");
    panel.classList.remove("legal", "error", "warning");
    panel.classList.add("neutral");
    panel.querySelector(":scope > .icon use")?.setAttribute("href", "#i-clock");
  }
  if (!editing) return;

  // The editor catches up in place, once the server answers.
  const catchUp = async () => (await Offline.ask("refresh", record.path)) || Outbox.retry();
  document.addEventListener("outbox:change", ({ detail }) => detail.done && (line.textContent = "Back online."));
  addEventListener("online", catchUp);
  catchUp();
});
