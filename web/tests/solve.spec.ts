import { execFileSync } from "node:child_process";

import { expect } from "@playwright/test";

import { PHONE, card, expectNoSidewaysScroll, open, test } from "./support";

test("a sum is drawn and worked out, and a winning move leads on", async ({ page }) => {
  await page.goto("./#solve");
  await page.getByLabel("Position, or a sum").fill("kayles 1e30 + nim 7");
  await page.keyboard.press("Enter");
  const answer = card(page, "Answer");
  await expect(answer).toContainText("Heap 1 (kayles)");
  await expect(answer.getByRole("img")).toHaveAttribute("alt", /The player to move wins/i);
  await answer.getByRole("listitem").first().getByRole("link").click();
  await expect(answer.getByRole("status")).toContainText("loses");
  await page.goBack();
  await expect(answer.getByRole("status")).toContainText("wins");
});

test("every game of the catalogue can be picked", async ({ page }) => {
  await page.goto("./#solve");
  const games = page.getByLabel("Game", { exact: false }).first();
  await expect(games.locator("option").nth(30)).toBeAttached();
  for (const name of await games.locator("option").allTextContents()) {
    await games.selectOption(name);
    await expect(card(page, "Answer").locator("[aria-busy=false] .verdict"), name).toBeVisible();
    await expect(games).toHaveValue(name);
  }
});

test("a graph is pasted or opened, and a link carries it", async ({ page }) => {
  await page.goto("./#solve");
  await page.getByText("Your own graph").click();
  await page.getByLabel("Edges, adjacency").fill("x -> y\ny -> <b>z");
  await page.getByRole("button", { name: "Tokens on it" }).click();
  const losing = card(page, "Answer").locator("li:has(.P) .at");
  await expect(losing).toHaveText(["x", "<b>z"]);
  await page.reload();
  await expect(losing).toHaveText(["x", "<b>z"]);

  const buffer = Buffer.from("\uFEFFfrom,to\r\nÅ,b\r\n", "utf16le");
  await page.locator("[type=file]").setInputFiles({ name: "my map.csv", mimeType: "", buffer });
  await expect(losing).toHaveText(["b"]);
  await page.getByLabel("Position, or a sum").fill("graph:my_map.csv Å");
  await page.getByRole("button", { name: "Solve" }).click();
  await expect(card(page, "Answer")).toContainText("Å -> b");
});

test("a graph that is too long for a link is not replaced by another", async ({ page }) => {
  await page.goto("./#solve");
  await page.getByText("Your own graph").click();
  await page.getByLabel("Edges, adjacency").fill(`b -> a\n# ${"-".repeat(30_000)}`);
  await page.getByLabel("Position, or a sum").fill("graph:graph.txt a");
  await page.keyboard.press("Enter");
  await expect(card(page, "Answer").getByRole("status")).toContainText("loses");
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("graph.txt");
});

test("the page's vectors serve a window of heaps and the boards", async ({ page }) => {
  const answer = card(page, "Answer");
  await open(page, { q: "period 0.354 --max 1e8 --memory 4M" });
  await expect(answer).toContainText("period 1180, preperiod 10061916, proved");
  await expect(answer).toContainText("computed in a window");
  await open(page, { q: "solve cram 4x9 + node-kayles grid:3x25 --moves 0" });
  await expect(answer).toContainText("Value: 2");
});

test("the page does not take a search for a period further by itself", async ({ page }) => {
  test.slow();
  const answer = card(page, "Answer");
  await open(page, { q: "period 0.106" });
  await expect(answer).toContainText("computed in a window", { timeout: 480_000 });
  await expect(answer).toContainText(/no period in the heaps up to \d{1,10}(?!\d)/);
});

test("a command line runs from the address, and its files are shown", async ({ page }) => {
  await page.goto("./#q=period%200.16");
  const answer = card(page, "Answer");
  await expect(answer).toContainText("period 149459, preperiod 105351, proved");
  await page.goto("./#q=grundy%20solve%20nim%203%20+%20nim%203");
  await expect(answer).toContainText("P: the player to move loses");
  await open(page, { q: "plot chomp 3x4 -o bar.png" });
  await expect(answer.getByRole("img", { name: "bar.png" })).toHaveJSProperty("complete", true);
  await expect(answer.getByRole("link", { name: "Download bar.png" })).toBeVisible();
  await open(page, { q: "survey 0.7?" });
  await expect(page.getByRole("alert")).toContainText("install the command");
  await open(page, { q: "table nim 0..1e9" });
  await expect(answer).toContainText("The page stops at 4M of output");
  await open(page, { q: "play nim 2 2 --second" });
  await expect(page.getByRole("status")).toContainText("I play");
});

test("long work shows progress and stops, and the page goes on", async ({ page }) => {
  await open(page, { q: "solve cram 8x9" });
  await expect(page.locator(".busy")).toContainText(/\d (nodes|positions)/);
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.getByRole("status")).toContainText("Stopped.");
  await page.getByRole("link", { name: "--help" }).click();
  await expect(card(page, "Answer")).toContainText("Usage: grundy");
});

test("running out of memory is a message, and the page goes on", async ({ page }) => {
  await open(page, { q: "solve game.py 1", rules: "def moves(n):\n    yield len([0] * 2**32)" });
  await expect(page.getByRole("alert")).toContainText("past the limit of 1G");

  const xz = (mode, input) =>
    execFileSync("xz", [mode, "--check=crc32"], { input, maxBuffer: 1e8 });
  // The same module, in a browser that gives it only 32M.
  await page.route("**/*.xz", async (route) => {
    const body = xz("-d", await (await route.fetch()).body());
    let at = 8;
    const number = () => {
      let value = 0;
      for (let shift = 0; shift === 0 || body[at - 1] > 127; shift += 7)
        value |= (body[at++] & 127) << shift;
      return value;
    };
    const MEMORY = 5;
    while (body[at++] !== MEMORY) at = number() + at;
    const [start, length] = [at, number()];
    const capped = Buffer.from([length + 2, 1, 1, ...body.subarray(at + 2, at + length), 0x80, 4]);
    await route.fulfill({
      body: xz("-0", Buffer.concat([body.subarray(0, start), capped, body.subarray(at + length)])),
    });
  });
  await page.reload();
  await open(page, {
    q: "solve game.py 1",
    rules: "def moves(n):\n    yield len('x' * 10**8) * 0",
  });
  await expect(page.getByRole("alert")).toContainText("memory");
  await open(page, { solve: "nim 1 2" });
  await expect(card(page, "Answer")).toContainText("heap 2: 2 -> 1");
});

test.describe("on a phone in the dark", () => {
  test.use({ ...PHONE, colorScheme: "dark" });

  test("no part is wider than the screen", async ({ page }) => {
    for (const part of ["game", "solve=wythoff 20 12", "play=kayles 30", "learn=3", "learn=4"]) {
      await page.goto(`./#${part}`);
      await expect(page.locator("main img").first()).toBeVisible();
      await expectNoSidewaysScroll(page);
    }
    await expect(page.locator("body")).toHaveCSS("background-color", "rgb(14, 18, 22)");
  });
});
