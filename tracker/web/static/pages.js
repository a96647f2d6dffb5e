// Offers a boarding's steps one at a time. Without this script, and in print, all are shown.
(() => {
  "use strict";
  const chosen = new Map(); // by boarding, so that a live update keeps the reader's place

  function show(boarding) {
    const steps = [...boarding.querySelectorAll(".step")];
    const last = steps.length - 1;
    const usual = "open" in boarding.dataset ? last : 0;
    const id = boarding.dataset.boarding;
    const at = Math.min(chosen.has(id) ? chosen.get(id) : usual, last);
    steps.forEach((step, n) => step.classList.toggle("current", n === at));
    boarding.classList.toggle("stepping", last > 0);
    boarding.querySelector("[role=status]").textContent = `${at + 1} of ${steps.length}`;
    // Not `disabled`, which would drop the keyboard's focus.
    boarding.querySelector("[data-step='-1']").setAttribute("aria-disabled", at === 0);
    boarding.querySelector("[data-step='1']").setAttribute("aria-disabled", at === last);
    return at;
  }

  const showAll = () => document.querySelectorAll(".steps").forEach(show);
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-step]");
    if (!button || button.getAttribute("aria-disabled") === "true") return;
    const boarding = button.closest(".steps");
    chosen.set(boarding.dataset.boarding, show(boarding) + Number(button.dataset.step));
    show(boarding);
  });
  document.addEventListener("DOMContentLoaded", showAll);
  document.addEventListener("live:updated", showAll);
  addEventListener("beforeprint", () => {
    for (const fold of document.querySelectorAll("details.fold")) fold.open = true;
  });
})();
