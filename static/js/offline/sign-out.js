// Warns of what is unsent, on the forms after which device.js clears the device.
{
  const form = document.querySelector("[data-clears-device]");
  // A visitor's things go with them into their account.
  const signingIn = form?.dataset.clearsDevice === "if-another";
  const risk = () => (signingIn && !Device.storage.account ? "" : Unsent.sentence());
  const notice = Offline.part("unsent");

  document.addEventListener("offline:change", () => {
    if (!form || !risk()) return notice.remove();
    notice.querySelector("span").textContent = `${risk()} ${signingIn ? "Signing in to another account than the last one" : "Signing out"} discards what is unsent.`;
    form.before(notice);
  });
}
