/** A graph that is pasted or opened from a file. */

import { button, field, fill, h, problem } from "../dom";
import { own } from "../files";

const MOST_BYTES = 16 * 2 ** 20;
/** A larger file would make the box slow, so it is not shown there. */
const MOST_SHOWN = 200_000;
const GAMES = [
  ["Tokens on it", (file: string): string => `graph:${file}`],
  ["Geography", (file: string): string => `geography:${file}`],
  ["Hackenbush", (file: string): string => `hackenbush:${file}`],
  ["Node Kayles", (file: string): string => `node-kayles ${file}`],
  ["Arc Kayles", (file: string): string => `arc-kayles ${file}`],
] as const;

/** Text if the bytes are UTF-8. Others are left to the library, which decodes them or says why not. */
function contents(bytes: Uint8Array): string | number[] {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return [...bytes];
  }
}

export class GraphPanel {
  readonly element: HTMLElement;
  readonly #text = h("textarea", { rows: 7, spellcheck: false });
  readonly #name = h("code");
  readonly #mistake = h("div");

  /** `use` gets the start of a position. */
  constructor(private readonly use: (position: string) => void) {
    const chooser = h("input", { type: "file" });
    chooser.onchange = (): void => void this.#open(chooser.files?.[0]);
    this.#text.oninput = (): void => void (own.graph = this.#text.value);
    this.element = h(
      "details",
      {},
      h("summary", {}, "Your own graph"),
      field("Edges, adjacency lists, CSV, DOT or JSON", this.#text),
      field("Or open a file", chooser),
      this.#mistake,
      h(
        "p",
        { className: "hint" },
        "It is the file ",
        this.#name,
        ". Choose a game on it, and then add the vertices to the position.",
      ),
      h(
        "p",
        { className: "row" },
        ...GAMES.map(([label, game]) => button(label, () => use(game(own.graphName)))),
      ),
    );
  }

  show(): void {
    const isShown = typeof own.graph === "string" && own.graph.length <= MOST_SHOWN;
    this.#text.value = isShown ? String(own.graph) : "";
    this.#text.placeholder = isShown ? "a -> b" : "The file is open, but not shown here.";
    this.#name.textContent = own.graphName;
  }

  async #open(file: File | undefined): Promise<void> {
    if (!file) return;
    const isLarge = file.size > MOST_BYTES;
    fill(
      this.#mistake,
      isLarge && problem("the file is larger than the page's limit of 16M; install the command"),
    );
    if (isLarge) return;
    own.graph = contents(new Uint8Array(await file.arrayBuffer()));
    own.graphName = file.name.replaceAll(/[^\p{L}\p{N}._]/gu, "_");
    this.show();
    this.use(GAMES[0][1](own.graphName));
  }
}
