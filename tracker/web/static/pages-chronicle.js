// Shows a chronicle one page at a time, keeps each page's place for Back, and searches it.
(() => {
  "use strict";
  const MOST_FOUND = 60;
  document.documentElement.classList.add("scripted");

  function open() {
    const target = document.getElementById(location.hash.slice(1));
    const leaf = (target && target.closest(".leaf")) || document.querySelector(".leaf");
    for (const shown of document.querySelectorAll(".leaf.current")) shown.classList.remove("current");
    leaf.classList.add("current");
    document.title = `${leaf.dataset.title} · ${document.querySelector(".brand b").textContent}`;
    for (const link of document.querySelectorAll(".helm a")) {
      if (link.hash === `#${leaf.id}`) link.setAttribute("aria-current", "page");
      else link.removeAttribute("aria-current");
    }
    if (location.hash) leaf.focus({ preventScroll: true });
    const returning = history.state && history.state.visit;
    const place = places.get(returning);
    if (place !== undefined) scrollTo(0, place);
    else if (target && target !== leaf) target.scrollIntoView({ block: "center" });
    else scrollTo(0, 0);
    visit = returning || `${Date.now()}-${places.size}`;
    history.replaceState({ visit }, "");
  }

  const places = new Map(); // how far each entry of the browser's history was scrolled
  let visit;

  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  function result(href, where, text) {
    const item = document.createElement("li");
    const link = item.appendChild(document.createElement("a"));
    link.href = href;
    link.appendChild(document.createElement("small")).textContent = where;
    link.append(text);
    return item;
  }

  function search(page, typed) {
    const words = plain(typed).split(/\s+/).filter(Boolean);
    const matches = (text) => words.every((word) => plain(text).includes(word));
    for (const item of page.querySelectorAll(".index li")) item.hidden = !matches(item.textContent);
    for (const index of page.querySelectorAll(".index")) {
      index.hidden = !index.querySelector("li:not([hidden])");
    }
    const found = [];
    for (const entry of words.length ? document.querySelectorAll(".entry[id]") : []) {
      const text = [...entry.querySelectorAll(".line > p")].map((p) => p.textContent).join(" ");
      if (matches(text)) found.push([`#${entry.id}`, entry.closest(".leaf").dataset.title, text]);
    }
    const shown = found.slice(0, MOST_FOUND).map((each) => result(...each));
    page.querySelector(".found").textContent = "";
    page.querySelector(".found").append(...shown);
    const count = `${found.length} ${found.length === 1 ? "entry says" : "entries say"} that.`;
    page.querySelector("[role=status]").textContent = words.length ? count : "";
  }

  document.addEventListener("DOMContentLoaded", () => {
    const page = document.getElementById("search");
    if (!page) return; // a night's report is one page
    // The results follow the names that match.
    page.append(page.querySelector("[role=status]"), page.querySelector(".found"));
    page.addEventListener("input", ({ target }) => search(page, target.value));
    history.scrollRestoration = "manual";
    addEventListener("hashchange", open);
    const remember = () => places.set(visit, scrollY);
    addEventListener("click", remember, true);
    addEventListener("scroll", remember, { passive: true });
    open();
  });
})();
