// Reads the seals out of a page's HTML, and says how two sets of them differ.
window.seals = (() => {
  const CAUSES =
    "A restored backup, an older fork or a recovery with loss can cause this. An undo or a correction cannot.";

  // Null if the page has none that can be read.
  function read(html) {
    try {
      const record = JSON.parse(
        /data-seals="(\{[^"]*)"/.exec(html)[1].replace(/&#34;|&quot;/g, '"'),
      );
      return record.campaign && record.seals.every((each) => each.seal) ? record : null;
    } catch {
      return null;
    }
  }

  const missing = (these, from) =>
    these.filter((one) => !from.some(({ seal }) => seal === one.seal));

  // Of the first night that differs. It is null if every earlier seal is still there.
  function change(earlier, now) {
    const [lost] = missing(earlier, now);
    if (!lost) return null;
    const other = missing(now, earlier)
      .filter(({ night }) => night === lost.night)
      .pop();
    const fate = other
      ? `has changed from “${lost.seal}” to “${other.seal}”`
      : `has gone. It was “${lost.seal}”`;
    return { gone: !other, text: `The seal of night ${lost.night} ${fate}. ${CAUSES}` };
  }

  return { read, change };
})();
