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

/** Whether a switch is on, in the words that the API takes. */
export function isOn(value) {
  return /^(1|true|yes|on)$/i.test(value ?? "");
}

/** Change some choices, as a step that the back button undoes. */
export function change(changes) {
  const address = addressWith(changes);
  if (address === location.hash) return;
  // Setting the hash would tell the page later, perhaps after the user's next click.
  history.pushState(null, "", address);
  dispatchEvent(new Event("hashchange"));
}

/** Note some choices that are already shown. */
export function amend(changes) {
  history.replaceState(null, "", addressWith(changes));
  dispatchEvent(new Event("amend"));
}

function addressWith(changes) {
  const { name, choices } = current();
  return addressOf(name, { ...choices, ...changes });
}

export function newSeed() {
  return String(crypto.getRandomValues(new Uint32Array(1))[0] % 1e6);
}
