// Shows the section that the address names.
import { addressOf, amend, change, current, newSeed } from "./address.js";
import { abandon, attempt, get } from "./api.js";
import { firstSeed } from "./backend.js";
import { Book } from "./book.js";
import { settle } from "./fields.js";
import { SYSTEM, chooseTheme } from "./play/theme.js";
import { Scroll } from "./scroll.js";
import { Solve } from "./solve.js";
import { complain, learnLabels, notify } from "./status.js";
import { Studio } from "./studio.js";
import { World } from "./world.js";

function switchTheme() {
  const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  chooseTheme((storage().theme = (theme === "dark") === SYSTEM.matches ? "" : theme));
}

function storage() {
  try {
    return localStorage;
  } catch {
    return {}; // A browser that blocks cookies blocks this too.
  }
}

async function copyLink() {
  settle();
  // Browsers offer the clipboard only to this machine's own pages and to secure ones.
  if (!navigator.clipboard) return void prompt("Copy this link:", location.href);
  await navigator.clipboard.writeText(location.href);
  notify("Link copied");
}

function start(menus) {
  learnLabels(Object.values(menus.forms).flat());
  const studio = new Studio(menus);
  const views = {
    make: studio,
    watch: studio,
    play: studio,
    scroll: new Scroll(menus),
    world: new World(menus),
    book: new Book(menus),
    solve: new Solve(menus),
  };
  const left = new Map(); // The choices that each view was left with.
  let [shown, section] = [null, ""];

  /** A new seed is always one of today's edition. */
  function seeded(seed) {
    return { seed, edition: studio.form.editionOf(current().choices) };
  }

  function showLinks() {
    const { name, choices } = current();
    left.set(views[name], choices);
    for (const link of document.querySelectorAll("nav a")) {
      const [, target] = link.hash.match(/#(\w+)/);
      link.hash = addressOf(target, left.get(views[target]));
      link.ariaCurrent = target === name ? "page" : null;
      if (target === name) document.title = `${link.textContent} · mizmaze`;
    }
  }

  function show() {
    if (!Object.hasOwn(views, current().name)) {
      history.replaceState(null, "", addressOf("make", current().choices));
    }
    const view = views[current().name];
    const readyMade = !shown && view === studio && firstSeed;
    if (view.seeded && !current().choices.seed) amend(seeded(readyMade || newSeed()));
    const { name, choices } = current();
    if (shown && shown !== view) {
      if (shown !== views.solve) abandon(shown.root); // An upload is not in the address to ask again.
      shown.leave?.();
    }
    if (name !== section) scrollTo(0, 0);
    for (const each of Object.values(views)) each.root.hidden = each !== view;
    showLinks();
    [shown, section] = [view, name];
    complain("");
    notify("");
    view.enter?.(choices, name);
  }

  for (const button of document.querySelectorAll("[data-new-seed]")) {
    button.addEventListener("click", () => {
      settle();
      change({ ...seeded(newSeed()), height: "", start: "", finish: "" });
    });
  }
  addEventListener("hashchange", show);
  addEventListener("amend", showLinks);
  show();
}

chooseTheme(storage().theme ?? "");
document.getElementById("theme").addEventListener("click", switchTheme);
for (const button of document.querySelectorAll("[data-copy-link]")) {
  button.addEventListener("click", copyLink);
}
document.querySelector("nav").addEventListener("click", settle);
attempt(document.body, async (signal) => start(await get("choices", {}, { signal })));
