// "Only what I own" asks again at once, so that the suggestions never contradict the tick.
document.querySelector("[data-asks]").addEventListener("change", ({ target }) => target.form.requestSubmit());
