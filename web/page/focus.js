// The board is one stop for Tab, and the arrow keys move within it. It is redrawn whole, so the focus is handed on.

/** @param {HTMLElement} board @returns {HTMLElement[]} */
const piecesOf = (board) => [.../** @type {NodeListOf<HTMLElement>} */ (board.querySelectorAll("button:enabled"))];

/** @type {string | null} the label of what last had the focus, while the keys are in use */
let lastLabel = null;
let pressed = false;

/** @type {(() => void) | undefined} */
let waiting;

/** It waits while the pointer is down, or the click would fall on what has replaced its target. @param {HTMLElement} board @param {Node[]} nodes */
export function redraw(board, nodes) {
  waiting = pressed ? () => redraw(board, nodes) : undefined;
  if (pressed) return;
  const active = document.activeElement;
  const label = board.contains(active) ? active?.ariaLabel : active === document.body ? lastLabel : null;
  board.replaceChildren(...nodes);
  const pieces = piecesOf(board);
  const next = [...pieces, ...board.querySelectorAll("input")].find((piece) => label && piece.ariaLabel === label) ?? pieces[0];
  const stop = next instanceof HTMLInputElement ? pieces[0] : next;
  if (stop) stop.tabIndex = 0;
  if (next instanceof HTMLInputElement) next.selectionStart = next.value.length;
  if (label && (lastLabel || next instanceof HTMLInputElement)) next?.focus({ preventScroll: true });
}

/** @param {HTMLElement[]} pieces @param {HTMLElement} from @param {number} direction */
function nearestInRow(pieces, from, direction) {
  const here = from.getBoundingClientRect();
  const distance = (/** @type {HTMLElement} */ piece) => {
    const { x, y } = piece.getBoundingClientRect();
    return (y - here.y) * direction > 8 ? 100 * Math.abs(y - here.y) + Math.abs(x - here.x) : Infinity;
  };
  return pieces.reduce((best, piece) => (distance(piece) < distance(best) ? piece : best), from);
}

/** @param {HTMLElement} board */
export function steer(board) {
  board.addEventListener("keydown", (event) => {
    const pieces = piecesOf(board);
    const from = /** @type {HTMLElement} */ (event.target);
    const index = pieces.indexOf(from);
    lastLabel = from.ariaLabel;
    if (index < 0 || !event.key.startsWith("Arrow")) return;
    const to = { ArrowLeft: pieces[index - 1], ArrowRight: pieces[index + 1] }[event.key] ?? (/Up|Down/.test(event.key) ? nearestInRow(pieces, from, event.key === "ArrowUp" ? -1 : 1) : from);
    event.preventDefault();
    from.tabIndex = -1;
    to.tabIndex = 0;
    to.focus();
  });
  addEventListener("pointerdown", (event) => {
    lastLabel = null;
    pressed = board.contains(/** @type {Node} */ (event.target));
  }, true);
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => setTimeout(() => {
      pressed = false;
      waiting?.();
    }), true);
  }
}
