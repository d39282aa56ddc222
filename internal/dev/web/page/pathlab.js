// @ts-check
// Loads the program, and gives it what only a browser can do: files, downloads, workers and the address bar.
"use strict";

const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const note = /** @type {HTMLElement} */ (document.getElementById("note"));
const news = /** @type {HTMLElement} */ (document.getElementById("news"));
const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const picker = /** @type {HTMLInputElement} */ (document.getElementById("picker"));
const linkDialog = /** @type {HTMLDialogElement} */ (document.getElementById("link"));
const linkText = /** @type {HTMLTextAreaElement} */ (document.getElementById("link-text"));
const programURL = String(document.currentScript?.dataset.program);
const workerURL = String(document.currentScript?.dataset.worker);
const runtimeURL = /** @type {HTMLScriptElement} */ (document.getElementById("runtime")).src;

/** @type {WebAssembly.Module} The program, compiled once for the page and its workers. */
let compiled;

const storageKey = `pathlab ${location.pathname}`;
const linkKey = `${storageKey} link`;
const largestFile = 200 << 20;
const mostFiles = 64;

/** @param {string} key @returns {string} Nothing, if storage is blocked. */
function recall(key) {
  try {
    return sessionStorage.getItem(key) || "";
  } catch {
    return "";
  }
}

/** @param {string} key @param {string} text @returns {boolean} False, if storage is blocked or full. */
function store(key, text) {
  try {
    sessionStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** Puts a link in the address bar, as one that a reload need not open. @param {string} fragment */
function showLink(fragment) {
  history.replaceState(null, "", fragment ? `#${fragment}` : location.pathname + location.search);
  store(linkKey, fragment);
}

const bridge = {
  /**
   * What waits for the program.
   * @type {{files?: {name: string, bytes: Uint8Array}[], link?: string, news?: string, problem?: string}[]}
   */
  deliveries: [],

  /** @type {((event: object) => boolean) | undefined} Set by the program, to hear of input. */
  listener: undefined,

  /** Set by the program while it holds a drawing, agents or a training that no file does. */
  unsaved: false,

  /** @returns {string} Every mode's setup from before a reload, as a link on each line. */
  stored() {
    return recall(storageKey);
  },

  /** @returns {string} The link in the address bar, unless this tab has opened it already. */
  newLink() {
    const link = location.hash.slice(1);
    const isNew = link !== recall(linkKey);
    store(linkKey, link);
    return isNew ? link : "";
  },

  /** @param {string} stored @returns {boolean} Whether there was room. */
  remember(stored) {
    const [current] = stored.split("\n", 1);
    if (!store(storageKey, stored)) {
      history.replaceState(null, "", `#${current}`); // a reload then opens at least the mode on show
      return false;
    }
    if (location.hash !== `#${current}`) showLink(""); // it no longer says what is on show
    return true;
  },

  /** Copies a link, or shows it where the browser will not. @param {string} fragment */
  async share(fragment) {
    showLink(fragment);
    try {
      await navigator.clipboard.writeText(location.href);
      bridge.deliveries.push({ news: "Copied a link to this setup. It is in the address bar too." });
    } catch {
      linkText.value = location.href;
      linkDialog.showModal();
      linkText.select();
    }
  },

  pick() {
    picker.click();
  },

  /** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },

  /**
   * Runs the program again in a worker, which can be killed whatever a user's Prolog planner does there.
   * @param {number} megabytes The most memory that it may take.
   * @param {(bytes: Uint8Array) => void} onBytes
   * @param {(lastWords: string) => void} onEnd Called if it ends without being killed.
   */
  startWorker(megabytes, onBytes, onEnd) {
    const worker = new Worker(workerURL);
    worker.onmessage = ({ data }) => (typeof data === "string" ? onEnd(data) : onBytes(data));
    worker.onerror = (event) => onEnd(event.message || "the worker could not be loaded");
    worker.postMessage({ compiled, runtimeURL, megabytes });
    return {
      /** @param {Uint8Array} bytes */
      send: (bytes) => worker.postMessage(bytes),
      kill() {
        worker.onmessage = worker.onerror = null;
        worker.terminate();
      },
    };
  },

  /** @param {string} title @param {string} message */
  announce(title, message) {
    cover.hidden = true;
    document.title = title;
    news.textContent = message || title;
  },

  /** @param {string} text */
  fail(text) {
    cover.hidden = false;
    progress.hidden = true;
    note.textContent = text;
  },
};
Object.assign(window, { pathlab: bridge });

/** @param {File} file */
async function read(file) {
  if (file.size > largestFile) throw new Error("it is over the browser's limit of 200 MB");
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** @param {FileList | null | undefined} files */
async function receive(files) {
  if (!files?.length) return;
  try {
    if (files.length > mostFiles) throw new Error(`open at most ${mostFiles} files at a time`);
    bridge.deliveries.push({ files: await Promise.all([...files].map(read)) });
  } catch (error) {
    bridge.deliveries.push({ problem: `cannot read ${files[0].name}: ${/** @type {Error} */ (error).message}` });
  }
}

picker.addEventListener("change", () => receive(picker.files).then(() => (picker.value = "")));
addEventListener("hashchange", () => bridge.deliveries.push({ link: bridge.newLink() }));
addEventListener("beforeunload", (event) => {
  if (bridge.unsaved) event.preventDefault(); // the browser then asks
});
// In the capture phase, because the engine's own handler cannot cope with dropped text.
addEventListener("dragover", (event) => event.preventDefault(), true);
addEventListener("drop", (event) => {
  event.preventDefault();
  event.stopPropagation();
  receive(event.dataTransfer?.files);
}, true);

async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    bridge.fail("Pathlab draws with WebGL 2, which this browser lacks or has turned off. " +
      "Turn on hardware acceleration, try another browser, or use the desktop program.");
    return;
  }
  const response = await fetch(programURL);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, controller) {
      progress.value += chunk.length;
      controller.enqueue(chunk);
    },
  });
  // The page unpacks the program itself, so the download is small on any host.
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  // @ts-expect-error Go comes from wasm_exec.js.
  const go = new Go();
  const program = new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
  const { module, instance } = await WebAssembly.instantiateStreaming(program, go.importObject);
  compiled = module;
  note.textContent = "Starting…";
  await go.run(instance);
  if (cover.hidden) bridge.fail("Pathlab has stopped. Reload the page to carry on with the same map.");
}

start().catch((error) => {
  bridge.fail(`Pathlab could not load: ${error.message}. It must come from a web server, not from a file.`);
});
