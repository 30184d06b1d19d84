// Caches one complete export in the browser, so that the site works with no network.
// The export defines VERSION, FILES (each path's SHA-256), TEXT_TYPES and BINARY_TYPES above this.

const CACHE = `novus-workbook ${registration.scope}`;
// A file that a new export left as it was keeps its key, and is not fetched again.
const keyOf = (path) => new URL(`${encodeURIComponent(path).replaceAll("%2F", "/")}?v=${FILES[path]}`, registration.scope).href;
const fetching = new Map(); // by path, a promise that its download has been cached

const endingOf = (path) => path.slice(path.lastIndexOf("."));

// A host may send a wrong type, and a browser then refuses to run the file.
// A new reply also hides any redirect, as to an address without ".html", which a page would refuse.
function withItsType(path, reply) {
  if (!reply.ok) return reply;
  const text = TEXT_TYPES[endingOf(path)];
  const type = text ? `${text}; charset=utf-8` : (BINARY_TYPES[endingOf(path)] ?? "application/octet-stream");
  return new Response(reply.body, { headers: { "Content-Type": type } });
}

// While an export is being uploaded, a host may still serve files of the previous one.
async function isOfThisExport(path, data) {
  // Some hosts add code to pages, so a page is checked by the version in it and not by its hash.
  if (path.endsWith(".html")) return new TextDecoder().decode(data).includes(VERSION);
  // Git may change a text's line ends, so its hash leaves out carriage returns.
  const hashed = endingOf(path) in TEXT_TYPES ? new Uint8Array(data).filter((byte) => byte !== 13) : data;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", hashed));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("") === FILES[path];
}

async function tellPages(news) {
  for (const page of await clients.matchAll({ includeUncontrolled: true })) {
    if (page.url.startsWith(registration.scope)) page.postMessage(news);
  }
}

async function verifyAndCache(path, reply) {
  const data = await reply.arrayBuffer();
  if (!reply.ok || !(await isOfThisExport(path, data))) {
    await tellPages({ wrongFile: path });
    throw new Error(`${path} is not of this export`);
  }
  await (await caches.open(CACHE)).put(keyOf(path), new Response(data));
}

async function cachedOrFetched(path) {
  const cached = await caches.match(keyOf(path), { cacheName: CACHE });
  if (cached) return [withItsType(path, cached)];
  const reply = await fetch(keyOf(path), { cache: "no-cache" });
  const caching = verifyAndCache(path, reply.clone());
  return [withItsType(path, reply), caching];
}

// Returns the response and a promise that it has been cached. Concurrent calls share one download.
function obtain(path) {
  const obtained = Promise.resolve(fetching.get(path)).then(() => cachedOrFetched(path));
  fetching.set(path, obtained.then(([, caching]) => caching).catch(() => {}));
  return obtained;
}

async function cacheEverything() {
  for (const path of Object.keys(FILES)) await (await obtain(path))[1];
}

// The first export activates at once. A later one waits until all its files are cached.
addEventListener("install", (event) => {
  event.waitUntil((registration.active ? cacheEverything() : Promise.resolve()).then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  const deleteOldFiles = async () => {
    const wanted = new Set(Object.keys(FILES).map(keyOf));
    const cache = await caches.open(CACHE);
    for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
  };
  event.waitUntil(deleteOldFiles().then(() => clients.claim()));
});

addEventListener("message", (event) => {
  // What fails now is tried again on the next visit.
  event.waitUntil(cacheEverything().then(() => event.source.postMessage({ isKept: true }), () => {}));
});

addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (event.request.method !== "GET" || !(origin + pathname).startsWith(registration.scope)) return;
  const asked = decodeURIComponent((origin + pathname).slice(registration.scope.length)) || "index.html";
  const path = [asked, `${asked}.html`].find((each) => Object.hasOwn(FILES, each));
  if (!path) return;
  const obtained = obtain(path);
  event.respondWith(obtained.then(([reply]) => reply));
  event.waitUntil(fetching.get(path));
});
