// The page's own words, in English and Chinese. $1 and $2 are filled in.

const words = {
  otherLanguage: ["中文", "English"],
  theme: ["Light or dark", "浅色或深色"],
  play: ["Play", "对弈"],
  explore: ["Explore", "探索"],
  rules: ["Rules", "规则"],
  game: ["Game", "游戏"],
  ownGame: ["other", "其他"],
  position: ["Position", "局面"],
  ending: ["Last move", "最后一步"],
  normal: ["wins (normal)", "获胜（常规）"],
  misere: ["loses (misère)", "告负（反常）"],
  side: ["You move", "你是"],
  first: ["first", "先手"],
  second: ["second", "后手"],
  newGame: ["New game", "新对局"],
  yourTurn: ["Your move", "轮到你"],
  theirTurn: ["nimber is thinking…", "nimber 思考中…"],
  stopped: ["It is nimber's move", "轮到 nimber"],
  goOn: ["Let nimber move", "让 nimber 走"],
  youWin: ["You win", "你赢了"],
  youLose: ["nimber wins", "nimber 赢了"],
  noMoveFound: ["No free place was found; if you see none, the game is over.", "未找到可走之处；若你也找不到，对局即告结束。"],
  theyPlayed: ["nimber played: $1", "nimber 的着法：$1"],
  unsure: [", without knowing who wins", "（胜负未知）"],
  clickCounters: ["Click a counter to take it and all after it.", "点击一枚棋子，取走它及其后的全部。"],
  clickEnds: ["Click the first coin to take, and then the last.", "先点要取的第一枚硬币，再点最后一枚。"],
  clickCorners: ["Click one end of the piece, and then the other.", "先点一端的格子，再点另一端。"],
  clickCell: ["Click a cell.", "点击一个格子。"],
  clickTurned: ["Choose the coins to turn, and then press Turn.", "选好要翻的硬币，再按“翻转”。"],
  turn: ["Turn", "翻转"],
  heads: ["Coin $1, heads", "第 $1 枚，正面"],
  tails: ["Coin $1, tails", "第 $1 枚，反面"],
  stripCell: ["Cell $1", "第 $1 格"],
  clickTable: ["Click where the plate's centre should go.", "点击盘子中心的位置。"],
  tooLarge: ["This is too large to draw: type your move.", "局面太大，无法绘制：请输入着法。"],
  take: ["Take $1 from $2", "从第 $2 堆取 $1"],
  coin: ["Coin $1 of row $2", "第 $2 行的第 $1 枚"],
  cell: ["Row $1, column $2", "第 $1 行第 $2 列"],
  hint: ["Hint", "提示"],
  noHint: ["Every move loses against best play.", "对方应对正确时，每一步都会输。"],
  undo: ["Undo", "悔棋"],
  move: ["Move", "走"],
  typedMove: ["Type a move", "输入着法"],
  allMoves: ["Legal moves", "合法着法"],
  why: ["Why", "为什么"],
  canWin: ["You can force a win.", "你有必胜策略。"],
  willLose: ["You lose against best play.", "对方应对正确时，你必败。"],
  drawn: ["Best play draws.", "双方应对正确时是和局。"],
  unknown: ["The winner is unknown: $1", "胜负未知：$1"],
  valueIs: [" The Grundy value is $1.", "SG 值为 $1。"],
  table: ["Game and ranges", "游戏与范围"],
  draw: ["Draw", "绘制"],
  twoRanges: ["A picture has one or two ranges, so fix the other numbers.", "图中只能有一个或两个范围，请固定其余的数。"],
  pictureHelp: ["The table. Arrow keys move, and Enter plays from there.", "表格。方向键移动，回车从该局面开始对弈。"],
  pointAt: ["Point at a position for its value; click to play from there.", "指向局面查看其值；点击即从该局面开始对弈。"],
  saveSvg: ["Save as SVG", "保存为 SVG"],
  loses: ["the player to move loses", "先手必败"],
  wins: ["the player to move wins", "先手必胜"],
  draws: ["draw", "和局"],
  value: ["value $1", "SG 值 $1"],
  valuesTo: ["values up to $1", "SG 值，最大 $1"],
  absent: ["no position", "不是合法局面"],
  period: ["period $1, from heap $2", "周期 $1，自 $2 起"],
  saltus: ["period $1 with saltus $2, from heap $3", "周期 $1，每周期增 $2，自 $3 起"],
  quotient: ["The misère quotient has $1 elements, for heaps of any size.", "反常商有 $1 个元素，适用于任意大小的堆。"],
  quotientTo: ["The misère quotient has $1 elements, for heaps up to $2.", "反常商有 $1 个元素，适用于不超过 $2 的堆。"],
  losingElements: ["Losing elements: $1", "必败元素：$1"],
  count: ["Count", "计数"],
  where: ["Only where", "仅统计满足"],
  sumOf: ["Sum of", "求和"],
  counted: ["Positions: $1\nLosing: $2\nWinning: $3", "局面数：$1\n必败：$2\n必胜：$3"],
  drawCount: ["Draws: $1", "和局：$1"],
  sumIs: ["Sum: $1", "总和：$1"],
  example: ["Example", "示例"],
  rule: ["The rule", "规则"],
  parameters: ["Parameters", "参数"],
  discover: ["Discover the law", "寻找规律"],
  tabulate: ["Tabulate", "打表"],
  guess: ["Your guess: the player to move loses when", "你的猜想：先手必败当且仅当"],
  check: ["Check", "检验"],
  losesWhen: ["The player to move loses exactly when", "先手必败当且仅当"],
  accepts: ["an automaton of $1 states accepts the digits ($2)", "一个 $1 状态的自动机接受各数的数位（$2）"],
  automaton: ["As an automaton", "自动机"],
  automatonHelp: ["Each step reads one digit of each of $1 ($2), from the high end. To end in a double circle loses. A missing arrow wins.", "每一步从高位起读入 $1 的各一位（$2）。停在双圈则先手必败；无箭头可走则先手必胜。"],
  grundyIs: ["The Grundy value is", "SG 值为"],
  proved: ["Proved for every position.", "已对所有局面证明。"],
  checked: ["Checked up to $1, but not proved.", "已验证到 $1，但未证明。"],
  noLaw: ["No law was found.", "未找到规律。"],
  refuted: ["Refuted", "猜想不成立"],
  refutedBy: ["Refuted by $1", "反例：$1"],
  winningMove: ["Winning move: $1", "必胜着法：$1"],
  playIt: ["Play this position", "从这个局面对弈"],
  code: ["As $1", "$1 代码"],
  language: ["The language", "规则语言"],
  helpState: ["The numbers that make a position.", "构成局面的各个数。"],
  helpMove: ["What a move leaves. A negative result is no move.", "走一步之后的局面；出现负数则不合法。"],
  helpIf: ["A set of choices, and a condition.", "可选值的集合，以及条件。"],
  helpSplit: ["A move that leaves two independent parts.", "把局面分成两个独立部分的着法。"],
  helpParam: ["A constant. With no value, it is a variable of the law.", "常数；不赋值时，它是规律中的变量。"],
  helpRequire: ["Only such positions exist.", "只有满足条件的局面存在。"],
  working: ["Working, $1 s", "计算中，$1 秒"],
  cancel: ["Cancel", "取消"],
  cancelled: ["Cancelled.", "已取消。"],
  noServer: ["The server does not answer. Is nimber serve still running?", "服务器没有响应。nimber serve 还在运行吗？"],
};

/** @typedef {keyof typeof words} Word */

let chinese = (localStorage.getItem("language") ?? navigator.language).startsWith("zh");

/** @param {Word} word @param {...(string | number | bigint)} parts @returns {string} */
export function say(word, ...parts) {
  return words[word][Number(chinese)].replace(/\$(\d)/g, (_, place) => String(parts[place - 1]));
}

/** @param {{name: string, aliases: string[]}} game @returns {string} */
export function gameName(game) {
  const alias = chinese && game.aliases.find((name) => /\p{Script=Han}/u.test(name));
  return alias ? `${alias} ${game.name}` : game.name;
}

export function translate() {
  document.documentElement.lang = chinese ? "zh-Hans" : "en";
  for (const element of document.querySelectorAll("[data-text], [data-label]")) {
    const [text, label] = ["data-text", "data-label"].map((name) => /** @type {Word | null} */ (element.getAttribute(name)));
    if (text) element.textContent = say(text);
    if (label) element.setAttribute("aria-label", say(label));
  }
}

export function switchLanguage() {
  chinese = !chinese;
  localStorage.setItem("language", chinese ? "zh" : "en");
  translate();
}
