// Without this script, and in print, every step of a boarding is shown.
for (const boarding of document.querySelectorAll(".boarding")) {
  const slider = boarding.querySelector("input");
  const steps = boarding.querySelectorAll(".step");
  const show = () => {
    steps.forEach((step, n) => step.classList.toggle("past", n !== slider.valueAsNumber));
    boarding.querySelector("output").textContent = `${slider.valueAsNumber + 1} of ${steps.length}`;
  };
  slider.addEventListener("input", show);
  boarding.querySelector("label").hidden = steps.length < 2;
  show();
}

const reveal = () => {
  const target = document.getElementById(location.hash.slice(1));
  const night = target?.closest("details");
  if (night && !night.open) {
    night.open = true;
    target.scrollIntoView();
  }
};
addEventListener("hashchange", reveal);
reveal();

addEventListener("beforeprint", () => {
  document.querySelectorAll("details").forEach((details) => (details.open = true));
});
