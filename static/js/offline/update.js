// Announces a new version. What is kept moves to it only when the player agrees.
document.addEventListener("offline:start", async () => {
  if (Device.obstacle || document.querySelector("[data-kept-copy]")) return;
  const { version } = Device.parts.dataset;
  const registration = await Offline.registration();
  const notice = Offline.part("update");
  const once = (target, name) => new Promise((resolve) => target.addEventListener(name, resolve, { once: true }));

  async function announce() {
    const home = (await Offline.records()).find(({ kind }) => kind === "home");
    const isNew = home && (home.version !== version || (registration.waiting && registration.active));
    if (isNew && sessionStorage.postponed !== version) document.body.append(notice);
  }

  async function switchOver() {
    await registration.update().catch(() => {});
    if (registration.installing) await once(registration.installing, "statechange");
    const { waiting } = registration;
    waiting?.postMessage({ task: "take-over" });
    while (waiting && !["activated", "redundant"].includes(waiting.state)) await once(waiting, "statechange");
    return Offline.ask("upgrade");
  }

  const [agree, later] = notice.querySelectorAll("button");
  agree.addEventListener("click", async () => {
    agree.disabled = true;
    const error = await switchOver();
    if (!error) return location.reload();
    notice.querySelector("p").textContent = `${error} What you kept still opens.`;
    agree.disabled = false;
  });
  later.addEventListener("click", () => {
    notice.remove();
    sessionStorage.postponed = version;
  });

  if (!registration) return;
  registration.addEventListener("updatefound", () => once(registration.installing, "statechange").then(announce));
  announce();
});
