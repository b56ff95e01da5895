// A second tap in the same place does the same thing, or nothing.
//
// An edit can move the page under a finger: a removed row lets the next one slide up. For a moment
// after that, a tap there goes to the button that was tapped before, if that is still to be had.
(() => {
  const MOMENT_MS = 500;
  // A tap this long after the last one is aimed afresh.
  const PAUSE_MS = 900;
  const NEAR_PX = 24;
  const CONTROLS = "a, button, summary, input, select, textarea";
  // The last tap on an edit's button: {x, y, button, value, tappedAt, movedAt}.
  let last = null;
  let before;

  function underFinger() {
    const control = document.elementFromPoint(last.x, last.y)?.closest(CONTROLS);
    return [control, control?.value];
  }
  function noteMovement() {
    if (!last || !before) return;
    if (underFinger().some((part, index) => part !== before[index])) last.movedAt = performance.now();
    before = null;
  }

  addEventListener(
    "click",
    (event) => {
      if (!event.detail) return; // From the keyboard, or from a script.
      const button = event.target.closest("button[name=do]");
      const near = last && Math.hypot(event.clientX - last.x, event.clientY - last.y) < NEAR_PX;
      // A button marked data-repeats is meant to be tapped again, though its value has moved on.
      const same = button && button === last?.button && (button.value === last.value || "repeats" in button.dataset);
      const now = performance.now();
      if (near && !same && now - last.movedAt < MOMENT_MS && now - last.tappedAt < PAUSE_MS) {
        event.preventDefault();
        event.stopPropagation();
        last.movedAt = last.tappedAt = now;
        if (last.button.offsetParent && last.button.value === last.value) last.button.click();
        return;
      }
      last = button && { x: event.clientX, y: event.clientY, button, value: button.value, tappedAt: now, movedAt: -Infinity };
      before = button && [button, button.value];
    },
    true,
  );
  document.addEventListener("htmx:beforeSwap", () => (before = last && underFinger()));
  // On the window, so that it runs after the page's own scripts have redrawn.
  addEventListener("outbox:change", noteMovement);
  for (const type of ["wheel", "keydown", "input"]) {
    addEventListener(type, () => (last = null), { capture: true, passive: true });
  }
})();
