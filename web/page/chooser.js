// Choosing a game, and its first position by labelled fields. The fields write the position in notation.
import { list } from "./api.js";
import { byId, make } from "./dom.js";
import { _, language } from "./text.js";

/** @typedef {{title: string, usage: string, rules: string, form: string, fields: {label: string, value: string, choices?: string, titles?: string}[]}} Game */

/** @param {Game} game @param {string[]} values */
const filled = (game, values) => game.form.replace(/\$(\d)/g, (_match, place) => values[place - 1].trim()).trim();

/** A field for one number takes no more than that. @param {Game["fields"][0]} field @param {string} value */
const fits = (field, value) => (field.choices ? field.choices.split(" ").includes(value) : /^\d+$/.test(field.value) ? /^(|\d[^\s,=/]*)$/.test(value) : !value.includes("="));

/** Parameters and last fields may be left out of a position. @param {Game} game @param {string} position @returns {string[] | undefined} */
function valuesIn(game, position) {
  const pattern = game.form.replace(/[.[\]]/g, "\\$&").replace(/^([^ ]*?)(:[^ ]*)/, "$1(?:$2)?").replace(/(?<=\$\d(\)\?)?) (\$\d)$/, "(?: $2)?").replace(/\$\d/g, "(.+?)");
  const found = new RegExp(`^${pattern}$`).exec(position.trim());
  return found?.slice(1).map((value, i) => value ?? (i + 1 < game.fields.length ? game.fields[i].value : ""));
}

export class Chooser {
  /** Its elements are NAME-game, NAME-fields, NAME-position and NAME-rules. @param {string} name @param {() => void} chosen */
  constructor(name, chosen) {
    this.select = byId(`${name}-game`);
    this.fields = byId(`${name}-fields`);
    this.position = byId(`${name}-position`);
    this.rules = byId(`${name}-rules`);
    /** @type {Game[]} */
    this.games = [];
    this.shown = "";
    this.select.onchange = () => {
      const game = this.games[Number(this.select.value)];
      this.position.value = filled(game, game.fields.map(({ value }) => value));
      chosen();
    };
  }

  /** @param {import("./board.js").Term[]} terms of the position, or none if it could not be read @param {string | undefined} rule */
  async show(terms, rule) {
    const key = JSON.stringify([language, rule, terms.map(({ game }) => game)]);
    if (key === this.shown) return;
    this.shown = key;
    const games = await list("games");
    if (key !== this.shown) return;
    this.games = games;
    /** @type {(Game | undefined)[]} */
    const played = [...new Set(terms.map((term) => games.find((game) => game.usage === term.usage)))];
    const only = played.length === 1 && !/\+\s*[^\d\s]/.test(this.position.value) ? played[0] : undefined;
    const chosen = this.select.value ? games[Number(this.select.value)] : undefined;
    if (!terms.length && chosen && this.position.value.startsWith(chosen.form.split(/[ :$]/)[0])) return;
    const other = played.length === 1 && !played[0] && rule ? _("Your rule") : terms.length > 1 ? _("A sum of games") : _("Choose a game");
    this.select.replaceChildren(...games.map((game, i) => make("option", { value: String(i), selected: game === only }, game.title)), make("option", { value: "", hidden: true, selected: !only }, other));
    this.fields.replaceChildren(...(only ? this.fieldsOf(only, terms[0].game) : []));
    this.rules.replaceChildren(...played.map((game) => (game ? make("p", {}, make("strong", {}, game.title), " ", make("code", {}, game.usage), " ", game.rules) : make("pre", {}, rule ?? ""))));
  }

  /** @param {Game} game @param {string} name as the library prints it, where the user may have typed an alias */
  fieldsOf(game, name) {
    const values = valuesIn(game, this.position.value) ?? valuesIn(game, this.position.value.trim().replace(/^\S+/, () => name));
    if (!values?.every((value, i) => fits(game.fields[i], value))) return [];
    const inputs = game.fields.map(({ choices, titles }, i) => {
      const input = choices ? make("select", {}, ...choices.split(" ").map((value, place) => make("option", { value }, titles?.split(" ")[place] ?? value))) : make("input", { spellcheck: false, autocomplete: "off" });
      input.value = values[i];
      input.oninput = () => (this.position.value = filled(game, inputs.map((each) => each.value)));
      return input;
    });
    return inputs.map((input, i) => make("label", { className: game.fields[i].value.length > 3 ? "wide" : "narrow" }, make("span", {}, game.fields[i].label), input));
  }

  /** @param {string} position */
  enter(position) {
    this.position.value = position;
    this.shown = "";
  }
}
