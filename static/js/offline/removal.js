// Takes the service worker's place when the host turns offline use off, and then removes itself.
// What is not yet sent is in local storage, and stays.
addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(Kept.clear().finally(() => registration.unregister())));
