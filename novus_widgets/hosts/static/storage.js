// The browser's storage, on behalf of Python: it makes the writes that a screen orders, and reports what is there.
// storage/browser.py is the other half.

function watchStorage(prefix, onNews) {
  const ours = (window.novusWritten ??= new Map()); // what this page last put under each name
  const known = new Map(); // what the kernel knows to be there
  const made = new Set();
  let kinds = [];
  let refused = [];
  let failed = [];

  const isWatched = (name) => kinds.some((kind) => name === kind || name.startsWith(`${kind}-`));

  function write(name, { text, over }) {
    const key = prefix + name;
    const there = localStorage.getItem(key);
    const isExpected = there === null || there === ours.get(name) || (over !== null && there.startsWith(over));
    if (there !== text && !isExpected) return false;
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    ours.set(name, text);
    known.set(name, text);
    return true;
  }

  // The writes on a first screen may be old ones, which another tab has since gone on from.
  function carryOut(orders, isFirst) {
    kinds = orders.kinds;
    for (const [name, order] of Object.entries(orders.writes)) {
      const id = `${name} ${order.text?.slice(0, 24) ?? order.over}`;
      if (made.has(id)) continue;
      made.add(id);
      try {
        if (!write(name, order) && !isFirst) refused.push(name);
      } catch {
        failed.push(name); // it is full or turned off
      }
    }
    if (refused.length || failed.length) onNews();
  }

  function stored() {
    try {
      const names = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
      return new Map(names.map((key) => [key.slice(prefix.length), localStorage.getItem(key)]));
    } catch {
      return known; // it is turned off
    }
  }

  // What has changed since the kernel was last told.
  function news() {
    if (!kinds.length) return undefined;
    const now = stored();
    const told = { found: {}, refused, failed };
    for (const name of new Set([...now.keys(), ...known.keys()])) {
      const text = now.get(name) ?? null;
      if (!isWatched(name) || text === (known.get(name) ?? null)) continue;
      told.found[name] = text;
      known.set(name, text);
    }
    [refused, failed] = [[], []];
    return told;
  }

  function onStorage({ key }) {
    if (!document.hidden && key && isWatched(key.replace(prefix, ""))) onNews();
  }

  addEventListener("storage", onStorage);
  return { carryOut, news, stop: () => removeEventListener("storage", onStorage) };
}
