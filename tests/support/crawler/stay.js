// Sends the next plain form by fetch, as the browser would have sent it, and then puts the page back
// as it was. Loading a page costs several times as much as pressing a button on it.
(errors) => {
  const fields = [...document.querySelectorAll("input, select, textarea")].map((one) => [one, one.value, one.checked]);
  const folds = [...document.querySelectorAll("details")].map((one) => [one, one.open]);

  function request(form, button) {
    const attribute = (name) => button.getAttribute(`form${name}`) ?? form.getAttribute(name);
    const url = new URL(attribute("action") ?? "", location.href);
    const data = new FormData(form, button);
    const text = new URLSearchParams([...data].map(([name, value]) => [name, (value.name ?? value).replace(/\r?\n/g, "\r\n")]));
    const headers = { Accept: "text/html,*/*;q=0.8" };
    if (attribute("method")?.toLowerCase() === "post") {
      return new Request(url, { method: "POST", headers, body: attribute("enctype") === "multipart/form-data" ? data : text });
    }
    url.search = text;
    return new Request(url, { headers });
  }

  async function send(request) {
    const reply = await fetch(request);
    const body = await reply.text();
    const html = reply.headers.get("Content-Type")?.startsWith("text/html") ? body : "";
    const said = [...new DOMParser().parseFromString(html, "text/html").querySelectorAll(errors)];
    for (const [one, value, checked] of fields) if (one.value !== value || one.checked !== checked) Object.assign(one, { value, checked });
    for (const [one, open] of folds) one.open = open;
    return { html, url: reply.url, clean: reply.ok && !said.some((one) => one.textContent.trim()) };
  }

  window.fetched = null;
  document.onsubmit = (event) => {
    if (event.defaultPrevented) return; // One of the page's own scripts sends it.
    event.preventDefault();
    window.fetched = send(request(event.target, event.submitter));
  };
}
