// Ignores a press that was aimed at something else. A reply can put a new button under the finger
// between the two halves of a double tap, so a button that has just appeared, moved or changed its
// meaning rests for a moment. A script fires "page:changing" just before it alters the page.
(() => {
  const REST = 500; // milliseconds: the longest gap that systems count as a double click
  const BUTTONS = "form button, #notices button, main a.button";
  const timers = new WeakMap();
  let loaded = false; // a page can be seen, and tapped, before it has all arrived

  const buttons = () => [...document.querySelectorAll(BUTTONS)];
  const isResting = (button) => button.hasAttribute("aria-disabled");

  function rest(button) {
    // Not `disabled`, which would drop the keyboard's focus.
    button.setAttribute("aria-disabled", "true");
    clearTimeout(timers.get(button));
    const wake = () => button.removeAttribute("aria-disabled");
    timers.set(button, setTimeout(wake, REST));
  }

  // Where a button is, and what pressing it would do.
  function describe(button) {
    const { left, top } = button.getBoundingClientRect();
    const fixed = "[type=hidden]:not([name=once]), [name=head]";
    const fields = button.form ? [...button.form.querySelectorAll(fixed)] : [];
    const values = fields.map((field) => field.value);
    return JSON.stringify([Math.round(left), Math.round(top), button.textContent, values]);
  }

  function restWhatChanges() {
    const awake = buttons().filter((button) => !isResting(button));
    const before = new Set(awake.map(describe));
    Promise.resolve().then(() => {
      for (const button of buttons()) if (!before.has(describe(button))) rest(button);
    });
  }

  // Enter in a field presses its form's first button. What was typed there was meant for it.
  function sendsTypedText(click, button) {
    const field = document.activeElement;
    if (click.detail || !field.matches("input") || field.form !== button.form) return false;
    const typed = "input:not([type=hidden]):not([hidden])";
    return [...button.form.querySelectorAll(typed)].some((each) => each.value);
  }

  function ignoreIfResting(click) {
    const button = click.target.closest(BUTTONS);
    if (!button || sendsTypedText(click, button)) return;
    if (isResting(button) || !loaded) {
      click.preventDefault();
      click.stopImmediatePropagation();
    }
  }

  function ignoreHeldEnter(press) {
    const inText = press.target.matches("textarea");
    if (press.repeat && press.key === "Enter" && !inText) press.preventDefault();
  }

  const restAll = () => buttons().forEach(rest);
  addEventListener("click", ignoreIfResting, true);
  addEventListener("keydown", ignoreHeldEnter, true);
  addEventListener("submit", restAll);
  document.addEventListener("DOMContentLoaded", () => {
    loaded = true;
    restAll();
  });
  document.addEventListener("page:changing", restWhatChanges);
})();
