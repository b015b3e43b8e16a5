/** Play: a game against perfect play. */

import { type State, type View, record, state } from "../address";
import {
  button,
  card,
  checkbox,
  codeInput,
  field,
  fill,
  form,
  h,
  listing,
  option,
  problem,
  working,
} from "../dom";
import { RULES, carried } from "../files";
import { type Asker, Job } from "../job";
import { StageView } from "../parts/stage";
import type { Match, Point, Questions } from "../protocol";

/** The reader sees their own move for so long before the reply. */
const PAUSE = 500;
const STARTS = [
  ["nim 3 4 5", "Nim"],
  ["subtract:1..3 10", "Ten cards, taking 1 to 3"],
  ["kayles 9", "Kayles: knock down pins"],
  ["turning-turtles 3 4 6 8", "Turning Turtles: turn coins"],
  ["wythoff 9 6", "Wythoff's game: move the queen"],
  ["georgia-bob 2 5 9", "Pieces on a strip"],
  ["graph:examples/graphs/small.txt a d", "Tokens on a graph"],
  ["chomp 4x6", "Chomp"],
  ["cram 4x5", "Cram: lay dominoes"],
  ["sprouts 4", "Sprouts: join spots"],
  ["hackenbush:examples/graphs/house.txt left right", "Hackenbush"],
  [`${RULES} 20`, "Your game"],
] as const;
const HINTS = {
  N: "You can win:",
  D: "You cannot win, but this draws:",
  P: "Every move loses to best play. Try",
};

interface Game {
  position: string;
  misere: boolean;
  second: boolean;
  moves: string[];
}

export class PlayView implements View {
  readonly title = "Play";
  readonly fields: View["fields"] = ["play"];
  readonly element: HTMLElement;

  readonly #starts = h("select", {}, ...STARTS.map(([at, title]) => option(at, title)));
  readonly #position = codeInput();
  readonly #opener = h("select", {}, option("", "You"), option("1", "The computer"));
  readonly #misere: HTMLInputElement;
  readonly #rules = h("div");
  readonly #status = h("p", { className: "verdict", role: "status", tabIndex: -1 });
  readonly #board = h("div");
  readonly #confirm = h("p", { className: "row confirm" });
  readonly #said = h("div", { ariaLive: "polite" });
  readonly #options = h("div");
  readonly #typed = codeInput("such as take 2");
  readonly #record = h("ol", { className: "record" });
  readonly #hint = button("Hint", () => this.#consult("hint"));
  readonly #why = button("Why?", () => this.#consult("why"));
  readonly #undo = button("Undo", () => this.#takeBack());
  readonly #job = new Job();
  #game: Game = { position: "", misere: false, second: false, moves: [] };
  #stage: StageView | null = null;
  /** Where the focus was on the picture when the reader last moved. */
  #focus: Point | undefined;
  #isOwnTurn = false;

  constructor() {
    const [misere, box] = checkbox("Misère: the last mover loses");
    this.#misere = box;
    const begin = (): void => {
      const [position, second] = [this.#position.value.trim(), Boolean(this.#opener.value)];
      this.#go({ position, misere: box.checked, second, moves: [] });
    };
    box.onchange = this.#opener.onchange = begin;
    this.#starts.onchange = (): void => {
      this.#position.value = this.#starts.value;
      begin();
    };
    const setup = card(
      "Game",
      h(
        "div",
        { className: "row" },
        field("Choose", this.#starts, "wide"),
        field("Who starts", this.#opener),
      ),
      form("New game", begin, field("Or any position", this.#position, "wide")),
      h("p", {}, misere),
      this.#rules,
    );
    const table = card(
      "Position",
      this.#status,
      this.#board,
      this.#confirm,
      h("p", { className: "row" }, this.#hint, this.#why, this.#undo),
      this.#job.element,
      this.#said,
      this.#options,
    );
    const typing = form(
      "Move",
      () => this.#move(this.#typed.value),
      field("Type a move", this.#typed, "wide"),
    );
    const column = (child: HTMLElement): HTMLElement => h("div", { className: "column" }, child);
    this.element = h(
      "div",
      { className: "workbench play" },
      column(setup),
      column(table),
      column(card("Moves", this.#record, typing)),
    );
  }

  show(linked: State): void {
    const position = linked.get("play") || STARTS[0][0];
    const [misere, second] = [linked.has("misere"), linked.has("second")];
    this.#game = { position, misere, second, moves: linked.getAll("move") };
    [this.#position.value, this.#starts.value] = [position, position];
    [this.#misere.checked, this.#opener.value] = [misere, second ? "1" : ""];
    this.#isOwnTurn = false;
    // A question would take the place of the job that draws the position.
    this.#hint.disabled = this.#why.disabled = true;
    this.#job.start(
      async (asker) => this.#goOn(asker, await this.#ask(asker, "show")),
      (refusal) => {
        [
          this.#status,
          this.#board,
          this.#confirm,
          this.#options,
          this.#record,
          this.#rules,
        ].forEach((part) => fill(part));
        this.#undo.disabled = true;
        fill(this.#said, problem(refusal.message));
      },
    );
  }

  leave(): void {
    this.#job.cancel();
  }

  #state({ position, misere, second, moves }: Game): State {
    return state({
      play: position || STARTS[0][0],
      misere,
      second,
      move: moves,
      ...carried(position),
    });
  }

  #go(game: Game): void {
    record(this.#state(game), "step");
    this.show(this.#state(game));
  }

  #ask(
    { ask }: Asker,
    action: Questions["play"]["action"],
    moves = this.#game.moves,
  ): Promise<Match> {
    const { position, misere } = this.#game;
    return ask("play", {
      position,
      misere,
      moves,
      action,
      width: Math.max(this.#board.clientWidth, 300),
    });
  }

  #isOwn(move: number): boolean {
    return move % 2 === Number(this.#game.second);
  }

  /** Shows a match, and then the reply if one is due. */
  async #goOn(asker: Asker, match: Match): Promise<void> {
    this.#draw(match);
    if (this.#isOwnTurn || match.firstHasWon !== null) return;
    const pause = new Promise((resolve) => setTimeout(resolve, PAUSE));
    const [replied] = await Promise.all([this.#ask(asker, "reply"), pause]);
    asker.check();
    this.#game.moves = replied.moves;
    record(this.#state(this.#game), "in place");
    this.#draw(replied);
  }

  #move(typed: string): void {
    if (!this.#isOwnTurn || !typed.trim()) return;
    this.#focus = this.#stage?.focused;
    this.#job.start(async (asker) => {
      const match = await this.#ask(asker, "show", [...this.#game.moves, typed]);
      [this.#game.moves, this.#typed.value] = [match.moves, ""];
      record(this.#state(this.#game), "step");
      await this.#goOn(asker, match);
    });
  }

  /** Back to before the reader's last move. */
  #takeBack(): void {
    const last = this.#game.moves.findLastIndex((_, move) => this.#isOwn(move));
    if (last >= 0) this.#go({ ...this.#game, moves: this.#game.moves.slice(0, last) });
  }

  #consult(action: "hint" | "why"): void {
    this.#job.start(async (asker) => {
      const { hint, why } = await this.#ask(asker, action);
      if (hint) this.#stage?.suggest(hint[1]);
      const advice =
        hint &&
        h(
          "p",
          { className: "row" },
          HINTS[hint[0]],
          button(hint[1], () => this.#move(hint[1]), "move"),
        );
      fill(this.#said, advice, why && working(why));
    });
  }

  #draw(match: Match): void {
    const { moves, firstHasWon, stage } = match;
    const hadFocus =
      this.#options.contains(document.activeElement) ||
      this.#confirm.contains(document.activeElement);
    this.#isOwnTurn = firstHasWon === null && this.#isOwn(moves.length);
    const reply =
      moves.length > 0 && !this.#isOwn(moves.length - 1) ? `I play ${moves.at(-1)}. ` : "";
    const result = firstHasWon !== this.#game.second ? "You win!" : "I win.";
    fill(
      this.#status,
      reply,
      firstHasWon !== null ? result : this.#isOwnTurn ? "Your move." : "My move…",
    );
    const listener = {
      chosen: (text: string): void => this.#move(text),
      narrowed: (fitting: string[], exact: string[]): void => {
        const play = (text: string): HTMLElement =>
          button(`Play ${text}`, () => this.#move(text), "primary");
        const more =
          fitting.length > exact.length && (exact.length > 0 ? "or choose more." : "Choose more.");
        fill(this.#confirm, ...exact.slice(0, 6).map(play), more);
        this.#list(match, fitting);
      },
    };
    this.#stage = stage && new StageView(stage, match.text, this.#isOwnTurn ? listener : null);
    fill(this.#board, this.#stage?.element ?? listing(match.text, "formula"));
    if (this.#isOwnTurn && this.#focus) this.#stage?.focus(this.#focus);
    else if (hadFocus) this.#status.focus({ preventScroll: true });
    if (this.#isOwnTurn) this.#focus = undefined;
    const canPoint = this.#isOwnTurn && stage !== null && stage.choices.length > 0;
    fill(
      this.#confirm,
      canPoint && h("span", { className: "hint" }, "Click or tap in the picture to move."),
    );
    fill(this.#said);
    this.#list(match, []);
    fill(this.#rules, ...match.rules.map((line) => h("p", { className: "hint" }, line)));
    const item = (text: string, move: number): HTMLElement =>
      h("li", {}, h("strong", {}, this.#isOwn(move) ? "You: " : "Computer: "), text);
    fill(this.#record, ...moves.map(item));
    this.#hint.disabled = this.#why.disabled = !this.#isOwnTurn;
    this.#undo.disabled = !moves.some((_, move) => this.#isOwn(move));
  }

  /** The moves as buttons: all of them, or those that fit what has been pointed at. */
  #list({ options, areAll, stage }: Match, fitting: string[]): void {
    const shown = fitting.length > 0 ? fitting.slice(0, 300) : options;
    const open = !stage?.choices.length || Boolean(this.#options.querySelector("details")?.open);
    const buttons = shown.map((text) => button(text, () => this.#move(text), "move"));
    const more =
      !areAll &&
      fitting.length === 0 &&
      h("span", { className: "hint" }, "and more, which you can type");
    const list = h("p", { className: "row scroll tall" }, ...buttons, more);
    fill(
      this.#options,
      this.#isOwnTurn && h("details", { open }, h("summary", {}, "Your moves"), list),
    );
  }
}
