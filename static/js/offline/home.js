// The offline home: what is kept on this device, and what is not yet sent.
document.addEventListener("offline:start", () => {
  const byId = (id) => document.getElementById(id);
  if (!byId("on-device")) return;
  const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  const fromHtml = (innerHTML) => Object.assign(document.createElement("template"), { innerHTML }).content.firstElementChild;
  const copyOf = (id) => document.importNode(byId(id).content.firstElementChild, true);

  function card(record, unsent) {
    const made = fromHtml(record.card);
    const foot = copyOf("card-foot");
    foot.querySelector("small").textContent = record.gone ? "Deleted, or you are signed out" : `Kept ${Offline.when(record.checked)}`;
    const waiting = unsent.some(({ path }) => path === record.path);
    foot.querySelector("button").disabled = waiting && record.kind === "battle";
    foot.querySelector("button").ariaLabel = `Remove ${record.title} from this device`;
    foot.querySelector("button").addEventListener("click", async () => {
      if (!confirm(`Remove ${record.title} from this device?`)) return;
      if (record.kind === "battle") KeptBattles.forget(record.path);
      await Kept.remove(record.path).then(show);
    });
    for (const link of made.querySelectorAll("a")) link.hidden = record.missing.includes(link.getAttribute("href"));
    if (record.kind === "list" && (Offline.isBehind(record) || waiting)) {
      Object.assign(made.querySelector(".tag"), { className: "tag warning", textContent: "Out of date" });
    }
    made.append(foot);
    return made;
  }

  // A battle that began with no signal borrows its list's card.
  function asRecord({ path, name, began, at, list }) {
    const made = fromHtml(list.card);
    const [title, play, ...others] = made.querySelectorAll("a");
    others.forEach((link) => link.remove());
    [title.textContent, play.textContent] = [name, "Open the board"];
    for (const link of [title, play]) link.setAttribute("href", began);
    made.querySelector(".tag").parentElement.replaceChildren(Object.assign(element("span", "Begun on this device"), { className: "tag info" }));
    return { kind: "battle", path, opens: began, title: name, card: made.outerHTML, checked: at, missing: [] };
  }

  function queue({ url, path, items }, records) {
    const made = copyOf("queue");
    const { title, kind, opens = path } = records.find((record) => record.path === path) ?? {};
    const status = Sender.stopped.get(url) ?? (items.some((item) => item.question) && 409);
    const noun = { lists: "A list", play: "A battle" }[path.split("/")[1]] ?? "Your collection";
    Object.assign(made.querySelector("a"), { href: opens, textContent: kind === "battle" ? `Battle: ${title}` : (title ?? noun) });
    made.querySelector("p").textContent = !status ? "Waiting for a connection." : [401, 403, 404].includes(status) ? "It was deleted, or you are signed out." : "Open it: the server needs your answer.";
    made.querySelector("ul").append(...items.map(({ label }) => element("li", label)));
    made.querySelector("button").addEventListener("click", () => {
      if (!confirm("Discard these for good?")) return;
      for (const { name } of items) delete Device.storage[name];
      if (items[0].values.op === "start") KeptBattles.forget(path);
      show();
    });
    return made;
  }

  // Drawn only when it differs, so that the focus stays.
  function fill(list, children) {
    if (children.map((child) => child.outerHTML).join("") !== list.innerHTML) list.replaceChildren(...children);
    list.closest("section").hidden = !children.length;
  }

  async function show() {
    const [kept, unsent] = [await Offline.records(), Unsent.groups()];
    const records = [...kept, ...KeptBattles.begun(kept).map(asRecord)];
    const played = ({ kind, path }) => (kind === "battle" ? KeptBattles.lastPlayed(path) : 0);
    records.sort((a, b) => played(b) - played(a) || a.title.localeCompare(b.title));
    for (const kind of ["list", "battle"]) fill(byId(`kept-${kind}s`), records.filter((record) => record.kind === kind).map((record) => card(record, unsent)));
    fill(byId("queues"), unsent.map((group) => queue(group, records)));
    byId("nothing-kept").hidden = Boolean(Device.obstacle) || records.some(({ kind }) => kind !== "home");
    byId("all-sent").hidden = unsent.length > 0;
    byId("some-unsent").hidden = !unsent.length;
    byId("some-unsent").firstElementChild.textContent = Unsent.sentence();
    byId("storage").hidden = !(await Offline.registration());
    const lasting = await navigator.storage?.persisted?.();
    byId("lasting").hidden = !lasting;
    byId("passing").hidden = Boolean(lasting);
  }

  Object.assign(byId("obstacle"), { textContent: Device.obstacle || "", hidden: !Device.obstacle });
  byId("send-now").addEventListener("click", Sender.retry);
  byId("remove-all").addEventListener("click", () => confirm("Remove every kept list and battle from this device? What is not yet sent stays.") && Offline.removeAll());
  document.addEventListener("offline:change", show);
  addEventListener("storage", show);
});
