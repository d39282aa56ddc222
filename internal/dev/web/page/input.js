// @ts-check
// Passes the page's mouse, fingers and keys to the program while their handlers run, since only then may it open
// the file picker, use the clipboard or bring up a phone's keyboard. The engine, which would cancel every key,
// hears none of them.
"use strict";

const editor = /** @type {HTMLInputElement} */ (document.getElementById("editor"));

/** Whether Ctrl is really down. A pinch on a trackpad only pretends that it is. */
let controlHeld = false;

/** @param {object} event @returns {boolean} Whether the program took it. */
function tell(event) {
  return bridge.listener?.(event) ?? false;
}

/** Listens ahead of the engine, for events on its canvas. @param {string[]} kinds @param {(event: any) => void} hear */
function onCanvas(kinds, hear) {
  for (const kind of kinds) {
    addEventListener(kind, (event) => {
      if (!(event.target instanceof HTMLCanvasElement)) return;
      event.stopPropagation();
      hear(event);
    }, { capture: true, passive: false });
  }
}

onCanvas(["pointerdown", "pointermove", "pointerup", "pointercancel"], (/** @type {PointerEvent} */ event) => {
  const place = { x: event.pageX, y: event.pageY };
  if (event.pointerType !== "mouse") {
    tell({ kind: event.type, id: event.pointerId, ...place });
    return;
  }
  const canvas = /** @type {HTMLElement} */ (event.target);
  if (event.type === "pointerdown") {
    canvas.setPointerCapture(event.pointerId); // a drag goes on outside the page
    if (editor.hidden) canvas.focus();
  }
  tell({ kind: "mouse", left: (event.buttons & 1) !== 0, pans: (event.buttons & 6) !== 0, ...place });
});

// These would take the focus from the text control, or select the page.
onCanvas(["mousedown", "mouseup", "mousemove", "touchstart", "touchmove", "touchend"], (event) => {
  const goesBackOrForward = event.button > 2;
  if (event.cancelable && !goesBackOrForward) event.preventDefault();
});

onCanvas(["wheel"], (/** @type {WheelEvent} */ event) => {
  if (controlHeld) return; // the browser's own zoom
  event.preventDefault();
  const perNotch = event.deltaMode === WheelEvent.DOM_DELTA_LINE ? 3 : event.ctrlKey ? 18 : 100;
  tell({ kind: "wheel", notches: -event.deltaY / perNotch });
});

addEventListener("keydown", (event) => {
  event.stopPropagation();
  controlHeld = event.ctrlKey || event.metaKey;
  const endsEdit = ["Enter", "Escape", "Tab"].includes(event.key) && !event.isComposing;
  if (linkDialog.open || (event.target === editor && !endsEdit)) return;
  const altGraph = event.getModifierState("AltGraph") || (event.ctrlKey && event.altKey);
  const taken = tell({
    kind: "keydown",
    key: event.key,
    code: event.code,
    command: controlHeld && !altGraph,
    alt: event.altKey && !altGraph,
    shift: event.shiftKey,
  });
  if (taken) event.preventDefault();
}, true);

addEventListener("keyup", (event) => {
  event.stopPropagation();
  controlHeld = event.ctrlKey || event.metaKey;
  tell({ kind: "keyup", key: event.key });
}, true);

addEventListener("blur", () => {
  controlHeld = false;
  tell({ kind: "blur" });
});

editor.addEventListener("input", () => tell({ kind: "text", text: editor.value }));
editor.addEventListener("blur", () => {
  const keyboardPutAway = !editor.hidden && document.hasFocus();
  if (keyboardPutAway) tell({ kind: "keydown", key: "Enter", code: "", command: false, alt: false, shift: false });
});

Object.assign(bridge, {
  /** Lays the text control over a field. @param {...number} numbers In pixels. The last is 1 to align right. */
  placeEdit(...numbers) {
    const [left, top, width, height, fontSize] = numbers.map((number) => `${number}px`);
    Object.assign(editor.style, { left, top, width, height, fontSize, textAlign: numbers[5] ? "right" : "left" });
  },

  /** @param {string} name @param {string} text */
  beginEdit(name, text) {
    Object.assign(editor, { hidden: false, value: text, ariaLabel: name });
    editor.focus();
    editor.select();
  },

  endEdit() {
    editor.hidden = true;
    document.querySelector("canvas")?.focus();
    scrollTo(0, 0); // a phone may have moved the page to make room for its keyboard
  },
});
