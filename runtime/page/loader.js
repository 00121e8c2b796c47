// Fetches the runtime and the game while the bar fills, and starts them. It also lends the game a text box.
// It is not a module, so that it can explain itself to someone who opens the page from a folder.
"use strict";

const bar = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
/** The wait after which the page says that the download has stalled. */
const stallTimer = document.getElementById("stalled")?.getAnimations()[0];

/**
 * @param {string} name
 * @returns {Promise<ArrayBuffer>}
 */
async function download(name) {
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok || !response.body) {
    throw new Error(`${name} could not be fetched (${response.status})`);
  }
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(chunk, out) {
      bar.value += chunk.length;
      if (stallTimer) {
        stallTimer.currentTime = 0;
      }
      out.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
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
  /** @type {Promise<{ default: (options: { module_or_path: ArrayBuffer }) => Promise<unknown> }>} */
  const glue = import(new URL("runtime.js", location.href).href);
  const [runtime, program, pack] = await Promise.all([glue, download("runtime_bg.wasm"), download("game.pack")]);
  stallTimer?.cancel();
  lendTextBox();
  Object.assign(window, { ledgePack: pack });
  await runtime.default({ module_or_path: program });
}

start().catch((/** @type {Error} */ error) => {
  console.error(error);
  // A runtime that got as far as starting has said why it stopped.
  if (document.documentElement.className !== "ended") {
    const isDamaged = error instanceof WebAssembly.CompileError || error instanceof SyntaxError;
    const cause = isDamaged ? "one of its files is damaged, or this browser is too old" : error.message;
    const status = /** @type {HTMLElement} */ (document.getElementById("status"));
    status.textContent = `The game cannot run: ${cause}.`;
    document.documentElement.className = "ended";
  }
});
