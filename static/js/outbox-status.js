// Shows how the outbox stands: saved or not, what is waiting, and the server's questions.
(() => {
  const byId = (id) => document.getElementById(id);
  const banner = byId("unsaved");
  const cards = new Map();
  const noun = byId("outbox").dataset.family ? "move" : "edit";
  let fade;

  function state() {
    const failure = Outbox.failure();
    if (failure || Outbox.questioned().length) return "Not saved";
    if (Outbox.edits().length) return "Saving…";
    return document.querySelector("[data-state]")?.dataset.state ?? "Saved";
  }

  function showFailure() {
    const [failure, edits] = [Outbox.failure(), Outbox.edits()];
    banner.hidden = !failure;
    if (!failure) return;
    // A game's start waits here too, but is no move.
    const made = edits.filter(({ values }) => values.op !== "start").length;
    const count = made > 1 ? `${made} ${noun}s are` : made ? `1 ${noun} is` : "This game is";
    const signedOut = [401, 403, 404].includes(failure.status);
    const why = signedOut ? "Signed out? " : failure.status ? "" : "Offline: ";
    const line = edits.length ? `${why}${count} not saved yet` : failure.cause;
    byId("sign-in").hidden = !signedOut;
    byId("unsaved-cause").textContent = failure.cause + (edits.length ? " These wait on this device:" : "");
    // Setting the same text again would have a screen reader repeat it at each retry.
    if (banner.querySelector("span").textContent !== line) banner.querySelector("span").textContent = line;
    const lines = edits.map(({ label, values }) => {
      const typed = values.name || values.notes;
      return Object.assign(document.createElement("li"), { textContent: typed ? `${label}: ${typed}` : label });
    });
    byId("unsaved-edits").replaceChildren(...lines);
    byId("discard").hidden = !edits.length;
  }

  function showQuestions() {
    const open = Outbox.questioned();
    for (const [item, card] of cards) {
      if (open.includes(item)) continue;
      card.remove();
      cards.delete(item);
    }
    for (const item of open.filter((one) => !cards.has(one))) {
      byId("questions").insertAdjacentHTML("afterbegin", item.question);
      cards.set(item, byId("questions").firstElementChild);
    }
    // Only the newest is in view, so that questions never bury the page.
    byId("questions").dataset.more = open.length > 1 ? `${open.length - 1} more to answer after this one` : "";
  }

  // What was done goes on a line of its own, which covers nothing. A refusal needs more room.
  function announce(text, refused) {
    byId("toast").textContent = refused ? "" : text;
    byId("refusal").textContent = refused ? text : "";
    clearTimeout(fade);
    if (refused) fade = setTimeout(() => (byId("refusal").textContent = ""), 8000);
  }

  document.addEventListener("outbox:change", ({ detail: { notice, refused } }) => {
    byId("outbox").dataset.pending = Outbox.busy();
    byId("saved").textContent = state();
    byId("saved").classList.toggle("failed", state() === "Not saved");
    showFailure();
    showQuestions();
    if (notice) announce(notice, refused);
  });

  const answer = (element) => Outbox.dismiss([...cards].filter(([, card]) => card.contains(element)).map(([item]) => item));
  // This runs after the outbox has stored the answer's own edit.
  document.addEventListener("submit", ({ submitter }) => submitter?.closest(".question") && answer(submitter));
  byId("questions").addEventListener("click", (event) => {
    if (!event.target.closest("[data-dismiss]")) return;
    event.preventDefault();
    answer(event.target);
  });
  byId("retry").addEventListener("click", Outbox.retry);
  byId("discard").addEventListener("click", () => confirm(`Discard the ${noun}s that are not saved?`) && Outbox.dismiss(Outbox.edits().filter(Outbox.isOwn)));
})();
