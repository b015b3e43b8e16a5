/** Solve: any position of the catalogue, or any command line. */

import { type State, type View, link, record, state } from "../address";
import { card, checkbox, codeInput, field, fill, form, h, listing, option } from "../dom";
import { RULES, carried, own } from "../files";
import { type Asker, Job } from "../job";
import { GraphPanel } from "../parts/graph";
import { picture } from "../parts/picture";
import { ending, showSolution } from "../parts/solution";
import { valueTable } from "../parts/table";
import { transcript } from "../parts/transcript";
import type { GameInfo, Table } from "../protocol";
import { Refusal } from "../solver";

const FIRST = "nim 13 12 8";
const COMMANDS = [
  "period 0.16",
  "table kayles 0..83 --fold",
  "quotient kayles",
  "plot wythoff 0..60 0..60 -o map.svg",
  "count nim 1..1e18 --heaps 3",
  "nimber '8 * 8'",
  "--help",
];

/** The word that a position begins with, without what follows its colon. */
function head(text: string): string {
  return (
    text
      .trim()
      .split(/[\s:[]/)[0]
      ?.toLowerCase() ?? ""
  );
}

export class SolveView implements View {
  readonly title = "Solve";
  readonly fields: View["fields"] = ["solve", "q"];
  readonly element: HTMLElement;

  readonly #games = h("select", { onchange: () => this.#choose() });
  readonly #about = h("p", { className: "hint" });
  readonly #position = codeInput(FIRST);
  readonly #misere: HTMLInputElement;
  readonly #line = codeInput(COMMANDS[0]);
  readonly #input = h("textarea", { rows: 4, spellcheck: false });
  readonly #graph = new GraphPanel((position) => this.#go(position));
  readonly #result = h("div");
  readonly #job = new Job([this.#result]);
  readonly #listing = new Job();
  #catalogue: GameInfo[] = [];

  constructor() {
    const [misere, box] = checkbox("Misère");
    this.#misere = box;
    const solve = (): void => this.#go(this.#position.value.trim() || FIRST);
    box.onchange = solve;
    this.#position.oninput = (): void => this.#describe();
    const position = card(
      "A position",
      field("Game", this.#games),
      this.#about,
      form("Solve", solve, field("Position, or a sum with +", this.#position, "wide"), misere),
      this.#graph.element,
    );
    const samples = COMMANDS.map((q) => h("li", {}, h("a", { href: link(state({ q })) }, q)));
    const command = card(
      "A command line",
      form("Run", () => this.#run(), field("grundy", this.#line, "wide")),
      h("ul", { className: "moves" }, ...samples),
      h(
        "details",
        {},
        h("summary", {}, "Standard input"),
        field("What the command reads for -", this.#input),
      ),
    );
    const answer = card("Answer", this.#job.element, this.#result);
    const column = (child: HTMLElement): HTMLElement => h("div", { className: "column" }, child);
    this.element = h(
      "div",
      { className: "workbench" },
      column(position),
      column(answer),
      column(command),
    );
  }

  show(linked: State): void {
    const [line, position] = [linked.get("q"), linked.get("solve") || FIRST];
    this.#graph.show();
    this.#misere.checked = linked.has("misere");
    if (line === null) {
      this.#position.value = position;
      this.#job.start((asker) => this.#solve(asker, position));
    } else {
      const input = linked.get("input") ?? "";
      [this.#line.value, this.#input.value] = [line, input];
      const bare = line.replace(/^\s*(\$\s*)?(grundy(\s|$))?/, "");
      const play = /^play\s+(?!-)(.*)/.exec(bare)?.[1];
      if (play && !input) return this.#play(play);
      this.#job.start(async ({ ask }) => {
        fill(this.#result, ...transcript(await ask("run", { line: bare, words: [], input })));
      });
    }
    if (this.#catalogue.length === 0) this.#listing.start((asker) => this.#list(asker));
    this.#describe();
  }

  leave(): void {
    this.#job.cancel();
  }

  /** Without moves on its input, `play` is the page's own. */
  #play(rest: string): void {
    const [misere, second] = [/\s--mis[eè]re\b/, /\s--(second|first[\s=]+computer)\b/];
    const play = rest.replace(misere, "").replace(second, "");
    const fields = { play, misere: misere.test(rest), second: second.test(rest) };
    location.replace(link(state({ ...fields, ...carried(play) })));
  }

  #visit(fresh: State): void {
    record(fresh, "step");
    this.show(fresh);
    this.#result.closest("section")?.scrollIntoView({ block: "nearest" });
  }

  #go(solve: string): void {
    this.#visit(state({ solve, misere: this.#misere.checked, ...carried(solve) }));
  }

  #run(): void {
    const [q, input] = [this.#line.value.trim() || this.#line.placeholder, this.#input.value];
    this.#visit(state({ q, input, ...carried(`${q} ${input}`) }));
  }

  #choose(): void {
    const example = this.#catalogue.find(({ name }) => name === this.#games.value)?.example;
    if (example) this.#go(example.includes(".py") ? `${RULES} 10` : example);
  }

  async #list({ run }: Asker): Promise<void> {
    this.#catalogue = JSON.parse((await run(["games", "--json"])).out) as GameInfo[];
    const group = (label: string): HTMLElement => {
      const games = this.#catalogue.filter((game) => game.group === label);
      return h("optgroup", { label }, ...games.map(({ name }) => option(name, name)));
    };
    fill(this.#games, ...[...new Set(this.#catalogue.map((game) => game.group))].map(group));
    this.#describe();
  }

  #describe(): void {
    const typed = head(this.#position.value || FIRST);
    const kind = typed.endsWith(".py") ? "file.py" : /^[\dc]*\./.test(typed) ? "code" : typed;
    const game = this.#catalogue.find(({ name }) => head(name) === kind);
    this.#games.value = game?.name ?? "";
    fill(this.#about, game && `${game.rules} A position is ${game.position}.`);
  }

  /** A graph without a position is shown whole. */
  async #solve(asker: Asker, position: string): Promise<void> {
    const misere = this.#misere.checked;
    if (!position.endsWith(`:${own.graphName}`)) {
      return showSolution(asker, this.#result, position, misere);
    }
    const { out, notes } = await asker.run(["table", "--json", ...ending(misere), "--", position]);
    const table = out.trimEnd().endsWith("]}") && valueTable(JSON.parse(out) as Table);
    fill(this.#result, ...notes.map((note) => listing(note, "note")), table);
    try {
      const plot = await asker.run(["plot", "--output", "-", ...ending(misere), "--", position]);
      this.#result.prepend(picture(plot.out));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#result.prepend(listing(`No picture: ${error.failure.message}`, "note"));
    }
  }
}
