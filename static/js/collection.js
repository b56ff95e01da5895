// The collection page: search, steppers, and saving each change as it is made.
(() => {
  const byId = (id) => document.getElementById(id);
  const form = byId("counts");
  const lines = [...form.querySelectorAll(".line")];
  const fieldOf = (line) => line.querySelector("input");
  const unsaved = new Map();
  let sending = false;

  function say(text, failed = false) {
    byId("state").textContent = text;
    byId("state").classList.toggle("failed", failed);
  }

  function tally(note) {
    let total = 0;
    for (const line of lines) {
      const count = Number(fieldOf(line).value);
      line.classList.toggle("owned", count > 0);
      total += count;
    }
    const wrong = form.querySelector(".line :invalid");
    if (wrong) say(`Not saved: ${wrong.ariaLabel} needs a whole number from 0 to ${wrong.max}.`, true);
    else say(`${total} owned · ${note}`);
  }

  // Counts are sent whole and one request at a time, so a retry does nothing twice.
  async function send() {
    if (sending || !unsaved.size) return;
    sending = true;
    const sent = [...unsaved];
    const body = new URLSearchParams([...sent, ["csrfmiddlewaretoken", form.csrfmiddlewaretoken.value]]);
    const request = { method: "POST", body, headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(15000) };
    const reply = await fetch(form.action, request).catch(() => null);
    sending = false;
    if (reply?.status === 204) {
      for (const [name, value] of sent) if (unsaved.get(name) === value) unsaved.delete(name);
      return unsaved.size ? send() : tally("Saved");
    }
    if (reply?.status >= 400 && reply.status < 500) return say(reply.status === 422 ? await reply.text() : "Not saved. Reload the page.", true);
    say("Not saved yet. Trying again…", true);
    setTimeout(send, 2000);
  }

  function save(field) {
    if (field.validity.valid) unsaved.set(field.name, field.value);
    tally("Saving…");
    send();
  }

  const fold = (text) =>
    text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’‘`]/gu, "").replace(/[^\p{L}\p{N}]+/gu, " ");

  function filter() {
    const words = fold(byId("search").value).split(" ");
    for (const line of lines) {
      const matches = words.every((word) => line.dataset.words.includes(word));
      line.hidden = !matches || (byId("only-owned").checked && !line.matches(".owned"));
    }
    for (const fleet of form.querySelectorAll(".fleet")) fleet.hidden = !fleet.querySelector(".line:not([hidden])");
    byId("no-match").hidden = lines.some((line) => !line.hidden);
  }

  form.addEventListener("input", ({ target }) => (target.name ? save(target) : filter()));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-step]");
    if (!button) return;
    const field = fieldOf(button.parentElement);
    field.value = Math.min(field.max, Math.max(0, Number(field.value) + Number(button.dataset.step)));
    save(field);
  });
  addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

  for (const part of form.querySelectorAll("[data-scripted]")) part.hidden = false;
  byId("save").hidden = true;
  tally("Changes are saved at once");
})();
