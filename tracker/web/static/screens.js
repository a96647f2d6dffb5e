// Sends a screen's forms without leaving the page, so that dice typed in the others stay put.
// Without scripts the same forms post in the ordinary way.
(() => {
  "use strict";
  const notices = document.getElementById("notices");
  const caller = document.getElementById("caller");
  const home = `${document.body.dataset.seat}/`;
  const PATIENCE = 15000;
  const UNCONFIRMED = "No reply came, so that may not be saved. Press Try again: it counts once.";
  let answeredIn = null; // the id of the card whose form was last sent
  let answerAgain = null; // the button that repeats an answer which got no reply
  const errors = new Map(); // by the id of its place beside a field; only a refusal's page has one

  function button(textContent, className, onclick) {
    return Object.assign(document.createElement("button"), { textContent, className, onclick });
  }

  // Notices float over the page, so each can be put away.
  function notify(...items) {
    for (const notice of items) notice.prepend(button("Dismiss", "quiet", () => notice.remove()));
    notices.replaceChildren(...items);
  }

  function complain(...contents) {
    const notice = document.createElement("p");
    notice.className = "notice bad";
    notice.append(...contents);
    notify(notice);
  }

  // live.js carries over only what differs from the page as sent, and a refused answer is in it.
  function markAsTyped() {
    for (const field of document.querySelectorAll("#screen input:not([type=hidden], [hidden])")) {
      const { value, checked } = field;
      if (field.type === "radio") Object.assign(field, { defaultChecked: false, checked });
      else if (field.defaultValue) Object.assign(field, { defaultValue: "", value });
    }
  }

  const errorPlaces = (within) => [...within.querySelectorAll(".error[id]")];

  function noteErrors(page) {
    for (const { id, textContent } of errorPlaces(page)) if (textContent) errors.set(id, textContent);
  }

  // An error stays until its form is sent again, or its question goes.
  function showErrors() {
    for (const id of errors.keys()) if (!document.getElementById(id)) errors.delete(id);
    for (const place of errorPlaces(document)) {
      place.textContent = errors.get(place.id) ?? "";
      const field = document.getElementById(place.id.replace(/-error$/, ""));
      for (const [name, value] of [["aria-invalid", "true"], ["aria-describedby", place.id]]) {
        if (errors.has(place.id)) field?.setAttribute(name, value);
        else field?.removeAttribute(name);
      }
    }
  }

  // The form that had the focus has gone, so hand it to the next question.
  function moveFocus() {
    if (answeredIn === null || document.activeElement !== document.body) return;
    const control = matchMedia("(hover: hover)").matches
      ? ".dice-input, .question input:not([type=hidden], [hidden])"
      : "[aria-invalid]"; // on a phone, any other field would raise the keyboard unasked
    const card = document.getElementById(answeredIn);
    // What can wait, such as a ship's sale, must not pull the page away from what is due.
    const next = card?.querySelector(control) ?? document.querySelector(`.due :is(${control})`);
    (next ?? document.getElementById("main")).focus({ preventScroll: !next });
    answeredIn = null;
  }

  function callPlayer() {
    const turn = document.querySelector("[data-turn]")?.dataset.turn ?? "";
    if (turn === caller.textContent) return;
    caller.textContent = turn;
    if (turn && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
  }

  async function deliver(form, body) {
    const signal = AbortSignal.timeout?.(PATIENCE);
    const options = { method: "POST", body, redirect: "manual", headers: { Accept: "text/html" } };
    const reply = await fetch(location.pathname, { ...options, signal });
    for (const { id } of errorPlaces(form)) errors.delete(id);
    if (reply.type === "opaqueredirect") {
      notify();
      return location.pathname === home ? window.live.refresh() : location.assign(home);
    }
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const said = page.getElementById("notices");
    if (!said) return complain((page.querySelector("main") ?? page.body).textContent);
    notify(...said.children);
    // A repeated request gets its first reply, whose page may be out of date by now.
    if (reply.ok) return window.live.refresh();
    noteErrors(page);
    window.live.show(page);
  }

  // Only the very same request is sure to count once. Once the page has caught up, its forms are
  // new ones, and may be asking the next question.
  async function send(form, body) {
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      await deliver(form, body);
    } catch {
      const again = button("Try again", "primary again", () => send(form, body));
      answerAgain = body.get("do") === "answer" ? again : null;
      complain(UNCONFIRMED, again);
    } finally {
      form.ariaBusy = null;
    }
  }

  // An answer names its question, so however late it is repeated it can settle no other.
  function settleDoubt() {
    if (answerAgain?.isConnected) answerAgain.click();
  }

  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (!form.closest("#screen, #undo") || !window.live) return;
    event.preventDefault();
    if (form.ariaBusy) return;
    const body = new URLSearchParams(new FormData(form));
    if (submitter?.name) body.append(submitter.name, submitter.value);
    const mustering = body.get("do") === "muster"; // the party then appears at the top
    answeredIn = mustering ? null : form.closest("[id]").id;
    if (mustering) {
      document.getElementById("main").focus();
      scrollTo(0, 0);
    }
    send(form, body);
  });

  for (const step of [markAsTyped, showErrors, moveFocus, callPlayer, settleDoubt]) {
    document.addEventListener("live:updated", step);
  }
  markAsTyped();
  noteErrors(document);
})();
