// On every page: whose things this device holds. The scripts in offline/ are loaded only once
// something is kept or unsent, so that a first visit does not pay for them.
const Device = (() => {
  const parts = document.getElementById("device");
  const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]+)`)?.[1];
  let storage = {};
  try {
    storage = localStorage ?? {};
  } catch {} // Storage is blocked.

  const obstacle = !isSecureContext
    ? "Browsers keep pages for offline use only from an https:// address. Ask this site's host for one."
    : !("serviceWorker" in navigator && "caches" in self)
      ? "This browser cannot keep pages for offline use. A private window may be the cause."
      : parts.dataset.allowed === "no" && "This site's host has turned offline use off.";

  let loading;
  const load = () =>
    (loading ??= Promise.all(
      [...parts.content.querySelectorAll("script, link")].map(
        ({ src, href }) =>
          new Promise((onload, onerror) => {
            const element = src ? Object.assign(document.createElement("script"), { src, async: false }) : Object.assign(document.createElement("link"), { href, rel: "stylesheet" });
            document.head.append(Object.assign(element, { onload, onerror }));
          }),
      ),
    ).then(() => Offline.start()));

  // At once, before the outbox could send one person's edits as another's.
  const account = cookie("battleline_account");
  try {
    if (account && storage.account && storage.account !== account) {
      for (const key of Object.keys(storage)) delete storage[key];
      storage.clearing = "yes";
    }
    if (account && account !== "none") storage.account = account;
  } catch {} // Storage is full.

  const wake = () => load().catch(() => {});
  const holdsUnsent = () => Object.keys(storage).some((key) => key.startsWith("edit:"));
  document.addEventListener("DOMContentLoaded", async () => {
    const wanted = document.querySelector("[data-keeps-itself], [data-clears-device], [data-kept-copy], #on-device") || matchMedia("(display-mode: standalone)").matches;
    if (wanted || storage.clearing || holdsUnsent() || (await navigator.serviceWorker?.getRegistration().catch(() => {}))) wake();
  });
  addEventListener("online", () => holdsUnsent() && wake());
  document.addEventListener("submit", (event) => {
    const loses = event.target.dataset.clearsDevice === "" && holdsUnsent();
    if (loses && !confirm("Some moves or edits on this device have not been sent, and will be lost. Go on?")) event.preventDefault();
  });
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("#keep button")) return;
    const say = (text) => (document.querySelector("#keep p").textContent = text);
    if (obstacle) say(obstacle);
    else load().then(() => KeepButton.press(), () => say("That needs a connection. Reload the page, and try again."));
  });

  return { parts, cookie, storage, obstacle };
})();
