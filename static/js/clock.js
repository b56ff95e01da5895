// Counts down from what the server said was left. The device's time of day is never read.
{
  const ends = new WeakMap();
  const two = (number) => String(number).padStart(2, "0");
  const show = () => {
    for (const clock of document.querySelectorAll("[data-seconds-left]")) {
      if (!ends.has(clock)) ends.set(clock, performance.now() + 1000 * clock.dataset.secondsLeft);
      const left = Math.max(0, Math.ceil((ends.get(clock) - performance.now()) / 1000));
      clock.textContent = `${Math.floor(left / 3600)}:${two(Math.floor(left / 60) % 60)}:${two(left % 60)}`;
      clock.classList.toggle("over", left === 0);
    }
  };
  show();
  document.addEventListener("htmx:afterSwap", show);
  setInterval(show, 250);
}
