// A file from the user's disk: a rule, a graph, or positions to answer.
import { go, lastAddress, readAddress, remember } from "./address.js";
import { keepFile, list } from "./api.js";
import { byId, copyButton, download, make, onSubmit } from "./dom.js";
import { _ } from "./text.js";
import { failureText, Work } from "./work.js";

const MOST_BYTES = 64 << 20;
const SHOWN_LINES = 1000;
const solving = new Work("files", "batch", () => !byId("files").hidden && draw());

/** The chosen file, or why it cannot be read. @type {{name: string, text?: string, fault?: () => string} | undefined} */
let chosen;
let solved = false;

async function readChosen() {
  const [file] = byId("file").files ?? [];
  const encoding = byId("encoding").value;
  const bytes = file && file.size <= MOST_BYTES ? await file.arrayBuffer().catch(() => undefined) : undefined;
  if (file !== byId("file").files?.[0] || encoding !== byId("encoding").value) return;
  chosen = file && { name: file.name, fault: () => (file.size > MOST_BYTES ? _("A file here has at most 64 MiB.") : _("The file cannot be read. If it has changed, choose it again.")) };
  if (file && bytes) {
    const text = decoded(bytes, encoding);
    chosen = { name: file.name, text, fault: text === undefined ? () => _("The file is not {0} text: choose its own encoding.", encoding) : undefined };
  }
  edited();
}

/** @param {ArrayBuffer} bytes @param {string} encoding */
function decoded(bytes, encoding) {
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

const typedRule = () => readAddress(lastAddress("rules")).state.get("rule") ?? undefined;

function solve() {
  const [game, input] = ["batch-game", "batch-input"].map((id) => byId(id).value.trim() || undefined);
  const request = { game, input, misere: Boolean(byId("batch-misere").value), rule: /\brule\b/i.test(game ?? "") ? typedRule() : undefined };
  return solving.on(request, (ask) => ask("batch", { ...request, text: chosen?.text }), { passing: true, worded: ({ result }) => result.remarks.length > 0 });
}

/** @param {{answers: string, complete: boolean, remarks: {line: string, message: string}[]}} found @returns {Node[]} */
function answersOf({ answers, complete, remarks }) {
  const lines = answers.split("\n").slice(0, -1);
  return [make("p", {}, make("strong", {}, complete ? _("Answers: {0}", lines.length) : _("The file was not read to its end. Answers so far: {0}", lines.length))),
    ...remarks.map(({ line, message }) => make("p", { className: "error" }, line === "0" ? message : _("Line {0}: {1}", line, message))),
    make("div", { className: "buttons" }, make("button", { onclick: () => download("answers.txt", "text/plain", answers) }, _("Save the answers")), copyButton(_("Copy the answers"), () => answers)),
    make("pre", { className: "scroll", tabIndex: 0 }, lines.slice(0, SHOWN_LINES).join("\n") + (lines.length > SHOWN_LINES ? "\n…" : ""))];
}

export async function draw() {
  const outcome = solved ? solve() : void solving.drop();
  byId("file-name").textContent = chosen?.name ?? _("No file is chosen.");
  byId("files-error").textContent = chosen?.fault?.() ?? failureText(outcome);
  for (const id of ["open-rule", "open-graph", "solve-batch"]) byId(id).disabled = chosen?.text === undefined;
  byId("answers").replaceChildren(...(outcome?.result ? answersOf(outcome.result) : []));
  const games = (await list("games")).filter(({ usage }) => usage.includes(":FILE"));
  const { value } = byId("graph-game");
  byId("graph-game").replaceChildren(...games.map(({ name, title }) => make("option", { value: name, selected: name === value }, title)));
}

/** @param {URLSearchParams} state */
export function enter(state) {
  byId("batch-game").value = state.get("game") ?? "";
  byId("batch-input").value = state.get("input") ?? "";
  byId("batch-misere").value = state.has("misere") ? "1" : "";
}

function edited() {
  solved = false;
  remember("files", { game: byId("batch-game").value, input: byId("batch-input").value, misere: byId("batch-misere").value });
  draw();
}

byId("file").onchange = byId("encoding").onchange = readChosen;
byId("choose-file").onclick = () => {
  byId("file").value = ""; // so that the same file, once it is edited, can be chosen again
  byId("file").click();
};
byId("batch-game").oninput = byId("batch-input").oninput = byId("batch-misere").onchange = edited;
byId("open-rule").onclick = () => go("rules", { rule: chosen?.text?.replace(/\r\n?/g, "\n") });
onSubmit("graph-form", () => go("play", { position: `${byId("graph-game").value}:"${keepFile(chosen?.name ?? "", chosen?.text ?? "")}" ${byId("graph-start").value}`.trim() }));
onSubmit("batch-form", () => {
  solving.drop();
  solved = true;
  draw();
});
