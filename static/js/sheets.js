// Sheets that cover the page, one over another. Each is a step in the history, so Back closes it.
//
// Other scripts show and hide them on the event `sheets:change`.
const Sheets = (() => {
  const inHistory = () => history.state?.sheets ?? [];
  let open = [];
  // The page's address, which is the same for all its steps.
  let address = location.pathname + location.search;
  // The browser is on its way back. Until it arrives, the history must be left alone.
  let travelling = false;

  function record() {
    if (travelling) return;
    const extra = inHistory().length - open.length;
    travelling = extra > 0;
    if (travelling) return history.go(-extra);
    if (address !== location.pathname + location.search) history.replaceState(history.state, "", address);
    while (inHistory().length < open.length) {
      // Closing a sheet must not undo a scroll to the ship that was just added.
      history.scrollRestoration = "manual";
      history.pushState({ sheets: open.slice(0, inHistory().length + 1) }, "");
    }
    if (!open.length) setTimeout(() => open.length || (history.scrollRestoration = "auto"));
  }

  function show(names) {
    open = names;
    document.dispatchEvent(new Event("sheets:change"));
    record();
  }

  addEventListener("popstate", () => {
    const ours = travelling;
    travelling = false;
    if (ours) record();
    else show(inHistory());
  });
  document.addEventListener("DOMContentLoaded", () => inHistory().length && show(inHistory()));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && open.length && show(open.slice(0, -1)));

  return {
    isOpen: (name) => open.includes(name),
    open: (name) => open.includes(name) || show([...open, name]),
    // With it go the sheets that lie over it.
    close: (name) => open.includes(name) && show(open.slice(0, open.indexOf(name))),
    setAddress(url) {
      const { pathname, search } = new URL(url, location);
      address = pathname + search;
      record();
    },
  };
})();
