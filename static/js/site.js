// On every page: copy buttons, confirmations, local times, and a message when an htmx request fails.
document.addEventListener("click", async (event) => {
  const question = event.target.closest("[data-confirm]")?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();

  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  field.setSelectionRange(0, field.value.length); // An iPhone selects only by range.
  // The clipboard API needs HTTPS, which a club's own network may lack.
  const copied = await (navigator.clipboard?.writeText(field.value) ?? Promise.reject()).then(
    () => true,
    () => document.execCommand("copy"),
  );
  button.dataset.label ??= button.textContent;
  button.textContent = copied ? "Copied" : "Press Ctrl+C";
  button.classList.toggle("copied", copied);
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
});

// In the device's time zone, but written as the server writes it: 9 Jan 2027, 10:00.
const LocalTime = {
  clock: (time) => new Date(time).toLocaleTimeString("en-GB", { timeStyle: "short" }),
  full(time) {
    const date = new Date(time);
    return `${date.getDate()} ${date.toLocaleString("en-US", { month: "short" })} ${date.getFullYear()}, ${LocalTime.clock(time)}`;
  },
};

function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    time.textContent = LocalTime.full(time.dateTime);
  }
}
showLocalTimes(document);
document.addEventListener("htmx:afterSwap", ({ target }) => showLocalTimes(target));

for (const select of document.querySelectorAll("select[data-zone]")) {
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === here)) select.value = here;
}

// A long list of tick boxes has a search. What is ticked stays in view.
for (const search of document.querySelectorAll("[data-narrows]")) {
  search.hidden = false;
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  search.addEventListener("input", () => {
    const found = Search.finder(search.value);
    for (const label of search.parentElement.querySelectorAll("label")) {
      label.parentElement.hidden = !found(Search.keywords(label.textContent)) && !label.control.checked;
    }
  });
}

// A row of tabs that is too long scrolls. It starts at the current tab, and marks where it goes on.
for (const tabs of document.querySelectorAll(".tabs")) {
  const mark = () => {
    tabs.classList.toggle("more-before", tabs.scrollLeft > 4);
    tabs.classList.toggle("more-after", tabs.scrollWidth - tabs.clientWidth - tabs.scrollLeft > 4);
  };
  const centre = () => {
    const [row, tab] = [tabs, tabs.querySelector("[aria-current=page]")].map((one) => one?.getBoundingClientRect());
    if (tab) tabs.scrollLeft += (tab.left + tab.right - row.left - row.right) / 2;
    mark();
  };
  tabs.addEventListener("scroll", mark);
  new ResizeObserver(centre).observe(tabs);
  document.fonts.ready.then(centre);
}

// A double tap must not make two lists. Edits are queued instead, and are stopped before this.
let postedAt = -Infinity;
addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (event.timeStamp - postedAt < 3000) event.preventDefault();
  else postedAt = event.timeStamp;
});
addEventListener("pageshow", () => (postedAt = -Infinity));

// When an hx-get or hx-post fails, htmx leaves the page as it was and says nothing. This says why,
// until the next tap or request. Queued edits have neither attribute, and report for themselves.
{
  const RETRYING = "This page keeps trying by itself.";
  const say = (text) => (document.getElementById("failure").textContent = text);
  const on = (name, handle) =>
    document.addEventListener(name, (event) => {
      if (event.detail.requestConfig.elt.matches("[hx-get], [hx-post]")) handle(event);
    });
  const polls = ({ detail }) => detail.requestConfig.elt.matches("[hx-trigger^=every]");
  const unreachable = (event) =>
    say(`The server cannot be reached. ${polls(event) ? RETRYING : "Check your connection, and try again."}`);

  document.addEventListener("click", () => say(""));
  // A poll's message stays until one succeeds, or it would flash with each try.
  on("htmx:beforeRequest", (event) => polls(event) || say(""));
  on("htmx:beforeOnLoad", (event) => polls(event) && event.detail.xhr.status < 400 && say(""));
  on("htmx:sendError", unreachable);
  on("htmx:timeout", unreachable);
  on("htmx:responseError", (event) => {
    const { xhr } = event.detail;
    if (polls(event) && xhr.status >= 500) return unreachable(event);
    const reply = new DOMParser().parseFromString(xhr.responseText, "text/html");
    say(reply.querySelector("#cause, .notice.error")?.textContent ?? `That did not work (error ${xhr.status}). Try again.`);
  });
  // A whole page in place of a partial is a sign-in page: ours, or a Wi-Fi hotspot's.
  on("htmx:beforeSwap", ({ detail }) => {
    if (!detail.shouldSwap || !/<html[\s>]/i.test(detail.serverResponse)) return;
    detail.shouldSwap = false;
    say("That did not work. You may need to sign in, here or to the Wi-Fi.");
  });
}

// After htmx has changed the address, Back must reload. htmx sees to that for its own history
// entries, but not for the one that was left by following a link to a #fragment.
{
  let shown;
  for (const name of ["htmx:pushedIntoHistory", "htmx:replacedInHistory"]) {
    document.addEventListener(name, () => (shown = location.search));
  }
  addEventListener("popstate", ({ state }) => {
    if (shown !== undefined && shown !== location.search && !state?.htmx) location.reload();
  });
}
