// Runs the program in a Web Worker, where it serves one user's Prolog planner. See internal/modes/plan/sandbox.
// Bytes go to and from the page as arrays. A string is the worker's last message, and says why it ended.
"use strict";

/** What the page sent before the program was listening. */
const waiting = [];
let deliver = (bytes) => waiting.push(bytes);

self.pathlabParent = {
  send: (bytes) => postMessage(bytes),
  listen(onBytes) {
    // Later, since the program is in the middle of this call.
    setTimeout(() => {
      deliver = onBytes;
      waiting.forEach((bytes) => onBytes(bytes));
    });
  },
};

function end(error) {
  // The browser's own stack usually overflows before Go's does. Firefox has its own name for that.
  const overflowed = error.name === "InternalError" || /call stack/i.test(error.message);
  postMessage(overflowed ? "stack overflow" : error.message);
  close();
}

addEventListener("error", (event) => {
  event.preventDefault();
  end(event.error ?? event);
});

async function start({ compiled, runtimeURL, megabytes }) {
  self.window = self; // Ebitengine looks for this as the program starts, although the worker never draws
  importScripts(runtimeURL);
  const go = new Go();
  const imports = go.importObject.gojs;

  // Go calls this each time that its memory has grown, and before it uses the new part.
  const afterGrowing = imports["runtime.resetMemoryDataView"];
  imports["runtime.resetMemoryDataView"] = (stackPointer) => {
    afterGrowing(stackPointer);
    if (go.mem.byteLength > megabytes * 2 ** 20) throw new Error("out of memory");
  };

  // Go's runtime prints why it gives up, and then exits.
  let printed = "";
  fs.writeSync = (_, bytes) => {
    printed += new TextDecoder().decode(bytes);
    return bytes.length;
  };
  go.exit = (code) => end(new Error(printed.slice(0, 300) || `exit status ${code}`));

  await go.run(await WebAssembly.instantiate(compiled, go.importObject));
}

onmessage = ({ data }) => (data instanceof Uint8Array ? deliver(data) : start(data).catch(end));
