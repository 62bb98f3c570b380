// What the build adds to the site: Emscripten's module, z3's, and the list in edition.js.
export default function start(settings: object): Promise<any>;

declare global {
  function initZ3(settings: object): Promise<any>;
  const EDITION: string;
  const FILES: string[];
}
