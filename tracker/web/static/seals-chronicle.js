// Compares a chronicle's seals with those of an earlier one, which the reader chooses.
(() => {
  // A notice's style and its text.
  function verdict(html) {
    const ours = JSON.parse(document.querySelector("[data-seals]").dataset.seals);
    const theirs = window.seals.read(html);
    if (!theirs && /data-seals="\{/.test(html))
      return ["warn", "The seals in that file are damaged."];
    // The brackets keep this script, which is part of every chronicle, from matching itself.
    if (!theirs && /id="(fingerprint)"/.test(html)) {
      return ["warn", "That is a chronicle from before seals, so it has none to compare."];
    }
    if (!theirs) return ["warn", "That file is not a chronicle, or not the whole of one."];
    if (theirs.campaign !== ours.campaign) return ["warn", "That is another campaign's chronicle."];
    const change = window.seals.change(theirs.seals, ours.seals);
    if (change) {
      const swapped =
        " If that file tells more nights only because it is the later one, open it and choose this one.";
      return ["bad", change.text + (change.gone ? swapped : "")];
    }
    if (theirs.entries === ours.entries && theirs.fingerprint !== ours.fingerprint) {
      return ["bad", "No seal has changed, but the two differ in entries that are not yet sealed."];
    }
    const last = theirs.seals[theirs.seals.length - 1];
    if (!last)
      return ["warn", "No night had ended in that chronicle, so it has no seal to compare."];
    return [
      "good",
      `Every seal in that chronicle is unchanged here, up to the end of night ${last.night}.`,
    ];
  }

  function say([style, text]) {
    Object.assign(document.getElementById("seal-verdict"), {
      className: `notice ${style}`,
      textContent: text,
    });
  }

  document.addEventListener("change", ({ target }) => {
    if (target.id !== "earlier" || !target.files.length) return;
    const reader = new FileReader();
    reader.onload = () => say(verdict(reader.result));
    reader.onerror = () => say(["warn", "That file could not be read."]);
    reader.readAsText(target.files[0]);
  });
})();
