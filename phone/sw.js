// Keeps the app's files. The build puts VERSION and FILES above this, each file with its size,
// type and hash. A version is kept only whole; which one runs is for updates.js to say.

const ROOT = new URL(registration.scope).pathname;
const POINTERS = `bowlgame ${ROOT}`;
const cacheOf = (version) => `${POINTERS} ${version}`;

async function pointer(name) {
  return (await (await caches.open(POINTERS)).match(ROOT + name))?.text();
}

async function isRight(blob, hash) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === hash;
}

async function contentOf(path, hash, onBytes) {
  const kept = await (await caches.match(ROOT + path))?.blob();
  if (kept && (await isRight(kept, hash))) return kept;
  const reader = (await fetch(ROOT + path, { cache: "no-cache" })).body.getReader();
  const chunks = [];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    onBytes(read.value.length);
  }
  const blob = new Blob(chunks);
  if (!(await isRight(blob, hash))) throw new Error(`${path} is not the file that was built`);
  return blob;
}

async function fetchVersion() {
  const total = FILES.reduce((sum, [, size]) => sum + size, 0);
  const windows = await clients.matchAll({ includeUncontrolled: true });
  let loaded = 0;
  const onBytes = (count) => {
    loaded += count;
    for (const each of windows) each.postMessage({ share: loaded / total });
  };
  const contents = await Promise.all(
    FILES.map(([path, , , hash]) => contentOf(path, hash, onBytes))
  );
  const cache = await caches.open(cacheOf(VERSION));
  // The types are our own, so that no host needs setting up.
  const keep = ([path, , type], at) =>
    cache.put(ROOT + path, new Response(contents[at], { headers: { "Content-Type": type } }));
  await Promise.all(FILES.map(keep));
  await skipWaiting();
}

async function offerVersion() {
  const pointers = await caches.open(POINTERS);
  const current = (await pointer("current")) ?? VERSION;
  if (current === VERSION) await pointers.put(`${ROOT}current`, new Response(VERSION));
  await pointers.put(`${ROOT}newest`, new Response(VERSION));
  const isOld = (name) =>
    name.startsWith(cacheOf("")) && ![current, VERSION].map(cacheOf).includes(name);
  await Promise.all((await caches.keys()).filter(isOld).map((name) => caches.delete(name)));
  await clients.claim();
}

// Every page is the shell, which may stand at any depth below the root.
async function answer(request) {
  const { pathname } = new URL(request.url);
  const isPage = request.mode === "navigate" && pathname !== `${ROOT}licences.txt`;
  if (!isPage) return (await caches.match(pathname)) ?? fetch(request);
  const shell = await caches.match(`${ROOT}index.html`, {
    cacheName: cacheOf(await pointer("current")),
  });
  if (!shell) return registration.unregister().then(() => Response.redirect(ROOT));
  return new Response((await shell.text()).replaceAll('"./', `"${ROOT}`), {
    headers: shell.headers,
  });
}

addEventListener("install", (event) => event.waitUntil(fetchVersion()));
addEventListener("activate", (event) => event.waitUntil(offerVersion()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
