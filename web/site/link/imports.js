// What the C code calls in JavaScript. Emscripten links this in; worker.js supplies the two functions of Module.
/* global addToLibrary, Module, stringToUTF8, UTF8ToString */
addToLibrary({
  page_ask_z3__deps: ["$UTF8ToString", "$stringToUTF8"],
  page_ask_z3: (script, milliseconds, output, room) => {
    const answer = Module["askZ3"] && Module["askZ3"](UTF8ToString(script), milliseconds, room);
    if (typeof answer === "string") stringToUTF8(answer, output, room);
    return answer === undefined ? -1 : Number(answer !== null);
  },
  page_tell_progress__deps: ["$UTF8ToString"],
  page_tell_progress: (json) => Module["onProgress"](UTF8ToString(json)),
});
