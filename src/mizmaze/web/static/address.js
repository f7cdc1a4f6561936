// The address holds all that the page shows, as `#section?name=value&...`.

export function current() {
  const [, name, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  return { name, choices: Object.fromEntries(new URLSearchParams(query)) };
}

/** The address of a section. Choices that are empty are left out. */
export function addressOf(name, choices = {}) {
  const query = String(new URLSearchParams(only(choices))).replaceAll("%2C", ",");
  return `#${name}${query && "?"}${query}`;
}

export function only(choices, names = Object.keys(choices)) {
  return Object.fromEntries(
    names.map((name) => [name, choices[name]]).filter(([, value]) => value),
  );
}

/** Change some choices, as a step that the back button undoes. */
export function change(changes) {
  const { name, choices } = current();
  location.hash = addressOf(name, { ...choices, ...changes });
}

/** Note some choices that are already shown. */
export function amend(changes) {
  const { name, choices } = current();
  history.replaceState(null, "", addressOf(name, { ...choices, ...changes }));
}

export function newSeed() {
  return String(crypto.getRandomValues(new Uint32Array(1))[0] % 1e6);
}
