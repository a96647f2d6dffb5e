// Shows one seat's key at a time, and none once this page has been out of sight.
(() => {
  function closeAllBut(shown) {
    for (const fold of document.querySelectorAll("details.key")) {
      if (fold !== shown) fold.open = false;
    }
  }

  // Newer browsers do this by themselves, for folds that share a name.
  function closeOthers({ target }) {
    if (target.open && target.matches(".key")) closeAllBut(target);
  }

  document.addEventListener("toggle", closeOthers, true);
  document.addEventListener("visibilitychange", () => closeAllBut(null));
})();
