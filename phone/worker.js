// Python, in a worker, so that long work never freezes the page. It does one thing at a time, and
// answers only once all that it has written is stored.
import { PYODIDE, VERSION } from "./build.js";
import { Storage } from "./storage.js";

const FOLDER = "/book";
const BOOK = `${FOLDER}/scorebook.sqlite`;
const PAUSE_BEFORE_LOADING = 300;
const PAUSE_BEFORE_TIDYING = 20000;
const ROOT = new URL("../..", import.meta.url).pathname;

let texts, storage, pyodide, phone, state;
let queue = Promise.resolve();
let loading, tidying;

// Four bytes with the length of a list of names and sizes, that list, and the files.
function unpack(pack, folder) {
  let at = 4 + new DataView(pack).getUint32(0);
  for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.slice(4, at)))) {
    const path = `${folder}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, new Uint8Array(pack, at, size), { canOwn: true });
    at += size;
  }
}

// The files are compressed as they lie on the host, which may not do that itself.
async function unzipped(url) {
  return new Response((await fetch(url)).body.pipeThrough(new DecompressionStream("gzip")));
}

async function startPython() {
  const pack = unzipped(new URL("python.pack", import.meta.url)).then((own) => own.arrayBuffer());
  const [{ loadPyodide }, library] = await Promise.all([
    import(`${ROOT}${PYODIDE}/pyodide.mjs`),
    unzipped(`${ROOT}${PYODIDE}/stdlib.pack`).then((own) => own.blob()),
  ]);
  const stdLibURL = URL.createObjectURL(library);
  pyodide = await loadPyodide({ stdLibURL, stderr: console.error, env: { PYTHONPATH: "/site" } });
  URL.revokeObjectURL(stdLibURL);
  unpack(await pack, "/site");
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  phone = pyodide.pyimport("bowlgame.web.phone").Phone(BOOK, ROOT.slice(0, -1), VERSION);
}

const causeOf = (error) => (error.name === "QuotaExceededError" ? texts.full : texts.refused);

// Bringing the day's backup up to date reads it.
async function loadDailyBackup() {
  const latest = Object.keys(storage.files)
    .filter((path) => /\/[\d-]{10}\.sqlite$/.test(path))
    .sort()
    .pop();
  if (latest && storage.files[latest].mtime !== storage.files[BOOK]?.mtime)
    await storage.load(latest);
}

// Rejects if the book has changed and cannot be stored. A backup alone is given up.
async function save() {
  const hasChanged = storage.hasChanged(BOOK);
  try {
    await storage.save();
  } catch (error) {
    if (hasChanged) throw error;
    storage.revert(BOOK);
  }
  storage.unload(BOOK);
  return hasChanged;
}

async function openBook() {
  await storage.load(BOOK);
  await loadDailyBackup();
  const failure = phone.open(texts.lang);
  if (failure) return { failure, isUnfit: true };
  return save().then(
    () => ({}),
    (error) => ({ failure: causeOf(error) })
  );
}

// What was not stored must not be seen either.
async function saveOrGoBack() {
  try {
    return { hasChanged: await save() };
  } catch (error) {
    phone.close();
    storage.revert();
    state = await openBook();
    return { failure: causeOf(error) };
  }
}

function refusal(message) {
  const body = new TextEncoder().encode(JSON.stringify({ code: "scorebook", message }));
  return { answer: { status: 503, headers: [], body } };
}

async function tidy() {
  await loadDailyBackup();
  phone.tidy();
  await saveOrGoBack();
}

const JOBS = {
  async settings(settings) {
    ({ texts } = settings);
    const [opened, started] = await Promise.allSettled([
      Storage.open(settings.name),
      startPython(),
    ]);
    if (started.reason) state = { failure: `${texts.broken}\n${started.reason}` };
    else if (opened.reason) state = { failure: causeOf(opened.reason) };
    else {
      (storage = opened.value).attach(pyodide.FS, FOLDER);
      state = await openBook();
    }
  },

  start: () => ({ answer: state }),

  async "set-aside"() {
    phone.set_aside();
    return { answer: (state = await openBook()) };
  },

  async request({ method, url, headers, body }) {
    if (state.failure) return refusal(state.failure);
    const [, backup] = new URL(url).pathname.match(/\/backups\/([\w-]+)/) ?? [];
    if (backup) await storage.load(`${BOOK}.backups/${backup}.sqlite`);
    const given = [pyodide.toPy(headers), pyodide.toPy(body)];
    const result = await phone.answer(method, url, ...given);
    const [status, own, content] = result.toJs();
    for (const proxy of [result, ...given]) proxy.destroy();
    const { failure, hasChanged } = await saveOrGoBack();
    if (hasChanged) tidying = later(tidying, PAUSE_BEFORE_TIDYING, tidy);
    loading = later(loading, PAUSE_BEFORE_LOADING, loadMore);
    return failure
      ? refusal(failure)
      : { answer: { status, headers: own, body: content }, hasChanged };
  },

  async "before-update"() {
    const mayUpdate = Boolean(state.failure) || phone.is_between_matches();
    if (mayUpdate && !state.failure) await tidy();
    return { answer: { mayUpdate } };
  },
};

// The other pages' code is loaded while nobody waits.
function loadMore() {
  if (phone.load_more()) loading = later(loading, 0, loadMore);
}

function later(earlier, pause, work) {
  clearTimeout(earlier);
  return setTimeout(() => (queue = queue.then(work).catch(console.error)), pause);
}

onmessage = ({ data }) => {
  queue = queue.then(async () => {
    try {
      const result = await JOBS[data.kind](data);
      if (data.id) postMessage({ id: data.id, ...result });
    } catch (error) {
      // Memory may no longer be what is stored, so only a new start goes on.
      state = { failure: `${texts.broken}\n${error}` };
      if (data.id)
        postMessage({ id: data.id, answer: { ...refusal(state.failure).answer, ...state } });
    }
  });
};
