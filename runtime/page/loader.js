// Fetches the runtime and the first part of the game while the bar fills, and starts them. Then it fetches the other
// parts, and lends the game a text box.
// It is not a module, so that it can explain itself to someone who opens the page from a folder.
"use strict";

const bar = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const statusLine = /** @type {HTMLElement} */ (document.getElementById("status"));
/** The wait after which the page says that the download has stalled. */
const stallTimer = () => document.getElementById("stalled")?.getAnimations()[0];
/** How long to wait before asking again for a part whose download has broken off. */
const RETRY_MS = 3000;

/** The server has said that it does not give a file, so there is no use in asking again. */
class Refusal extends Error {}

/**
 * A cache is always asked to check its copy with the server, so that no two files are of different versions.
 * @param {string} name
 * @param {(bytes: number) => void} count Told of each piece that arrives.
 * @returns {Promise<ArrayBuffer>}
 */
async function download(name, count) {
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok || !response.body) {
    const Failure = [403, 404, 410].includes(response.status) ? Refusal : Error;
    throw new Failure(`${name} could not be fetched (${response.status})`);
  }
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(chunk, out) {
      count(chunk.length);
      const timer = stallTimer();
      if (timer) {
        timer.currentTime = 0;
      }
      out.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

/**
 * Gives the runtime the parts of the game's pack, and the two functions by which it asks for them.
 * @param {ArrayBuffer} firstPart
 * @returns {void}
 */
function lendPack(firstPart) {
  /** Those that have arrived, by their number. */
  const parts = [new Uint8Array(firstPart)];
  /** @type {{ name: string, length: number, received: number, refusal?: string, attempt?: Promise<void> }[]} */
  let downloads = [];

  /** @type {(number: number) => Promise<void>} */
  const attempt = async (number) => {
    const part = downloads[number];
    part.received = 0;
    try {
      parts[number] = new Uint8Array(await download(part.name, (bytes) => (part.received += bytes)));
    } catch (error) {
      console.warn(error);
      if (error instanceof Refusal) {
        part.refusal = error.message;
      } else {
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
        part.attempt = undefined;
      }
    }
  };
  const fetchPart = (/** @type {number} */ number) => (downloads[number].attempt ??= attempt(number));

  /** @type {(names: string[], lengths: number[]) => Promise<void>} */
  const fetchLaterParts = async (names, lengths) => {
    downloads = names.map((name, number) => ({ name, length: lengths[number], received: 0 }));
    const missing = () => [...downloads.keys()].filter((number) => !parts[number] && !downloads[number].refusal);
    while (missing().length > 0) {
      for (const number of missing()) {
        await fetchPart(number);
      }
    }
  };

  /**
   * Fetches parts out of their turn. The game stands still behind the bar until those that it awaits are there.
   * @type {(awaited: number[], wanted: number[]) => string | undefined}
   */
  const askFor = (awaited, wanted) => {
    [...awaited, ...wanted].forEach(fetchPart);
    const page = document.documentElement;
    const waits = awaited.map((number) => downloads[number]);
    if (page.className === (waits.length > 0 ? "playing" : "loading")) {
      page.className = waits.length > 0 ? "loading" : "playing";
      statusLine.textContent = waits.length > 0 ? "Loading…" : "";
    }
    if (waits.length > 0) {
      bar.max = waits.reduce((sum, part) => sum + part.length, 0);
      bar.value = waits.reduce((sum, part) => sum + part.received, 0);
    }
    return waits.find((part) => part.refusal)?.refusal;
  };
  Object.assign(window, { ledgePack: { parts, fetchLaterParts, askFor } });
}

/**
 * While the player is in one of the game's text fields, an unseen text box has the keyboard. Only a real one brings up a
 * phone's keyboard, and takes pasted text and an input method's. What changes in it goes to the game as `typed` events.
 * @returns {void}
 */
function lendTextBox() {
  const box = /** @type {HTMLInputElement} */ (document.getElementById("typing"));
  const canvas = /** @type {HTMLElement} */ (document.getElementById("game"));
  const editingKeys = /^(Backspace|Delete|Home|End|Enter|Escape|Tab|Arrow.*)$/;
  // A phone's keyboard tells of Backspace only by deleting, so there must be something to delete.
  const padding = " ".repeat(100);
  let known = [...padding];
  let isTyping = false;
  const send = (/** @type {string} */ key) => document.dispatchEvent(new KeyboardEvent("typed", { key }));
  document.addEventListener("typingstart", () => {
    isTyping = true;
    box.value = padding;
    known = [...padding];
    // The page around the game keeps the keyboard if it has it.
    if (document.activeElement === canvas) {
      box.focus();
    }
  });
  document.addEventListener("typingend", () => {
    isTyping = false;
    if (document.activeElement === box) {
      canvas.focus();
    }
  });
  // Phones show their keyboard only for a tap.
  canvas.addEventListener("pointerup", () => isTyping && box.focus());
  box.addEventListener("keydown", (event) => {
    if (editingKeys.test(event.key) && !event.isComposing) {
      event.preventDefault();
      if (event.key !== "Enter" || !event.repeat) {
        send(event.key);
      }
    }
  });
  box.addEventListener("input", () => {
    const letters = [...box.value];
    const changed = known.findIndex((letter, index) => letter !== letters[index]);
    const kept = changed < 0 ? known.length : changed;
    known.slice(kept).forEach(() => send("Backspace"));
    letters.slice(kept).forEach(send);
    known = letters;
  });
}

/** @returns {Promise<void>} */
async function start() {
  if (location.protocol === "file:") {
    throw new Error("browsers run it only from a web server. Upload it, or use Preview in the editor");
  }
  const fillBar = (/** @type {number} */ bytes) => (bar.value += bytes);
  // `import` takes whatever the cache has, so that is brought up to date first.
  /** @type {Promise<{ default: (options: { module_or_path: ArrayBuffer }) => Promise<unknown> }>} */
  const glue = download("runtime.js", () => {}).then(() => import(new URL("runtime.js", location.href).href));
  const [runtime, program, pack] = await Promise.all([
    glue,
    download("runtime_bg.wasm", fillBar),
    download("game.pack", fillBar),
  ]);
  stallTimer()?.cancel();
  lendTextBox();
  lendPack(pack);
  await runtime.default({ module_or_path: program });
}

start().catch((/** @type {Error} */ error) => {
  console.error(error);
  // A runtime that got as far as starting has said why it stopped.
  if (document.documentElement.className !== "ended") {
    const isDamaged = error instanceof WebAssembly.CompileError || error instanceof SyntaxError;
    const cause = isDamaged ? "one of its files is damaged, or this browser is too old" : error.message;
    statusLine.textContent = `The game cannot run: ${cause}.`;
    document.documentElement.className = "ended";
  }
});
