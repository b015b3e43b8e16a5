import { expect } from "@playwright/test";

import { PHONE, card, open, test } from "./support";

const GESTURES = [
  ["nim 3 4 5", ["heap 3: take 4 of 5"], "heap 3: 5 -> 1"],
  ["kayles 9", ["heap 1, pin 7", "heap 1, pin 8"], "heap 1: 9 -> 6 + 1"],
  ["turning-turtles 3 4", ["coin 4, heads", "coin 1, tails"], "turn 1, 4"],
  ["wythoff 9 6", ["square 7, 4"], "take 2 from both"],
  ["georgia-bob 2 9", ["cell 9, 1 piece", "cell 4, 0 pieces"], "slide 9 to 4"],
  ["graph:examples/graphs/small.txt a d", ["d", "g"], "d -> g"],
  ["chomp 4x6", ["c2"], "c2"],
  ["cram 4x4", ["b2", "b3"], "cover b2 b3"],
  ["hackenbush:examples/graphs/house.txt left right", ["edge roof to mast"], "mast"],
] as const;

test.describe("on a phone", () => {
  test.use(PHONE);

  test("each kind of move is made by tapping", async ({ page }) => {
    for (const [play, spots, move] of GESTURES) {
      await open(page, { play });
      for (const name of spots) await page.getByRole("button", { name, exact: true }).tap();
      const moves = card(page, "Moves").getByRole("listitem");
      await expect(moves.first()).toContainText(move);
      await expect(moves.nth(1)).toContainText("Computer:");
    }
  });
});

test("hints win, and undo and Back take a round back", async ({ page }) => {
  await open(page, { play: "subtract:1..3 6" });
  const status = page.getByRole("status");
  await page.getByRole("button", { name: "Why?" }).click();
  await expect(card(page, "Position")).toContainText("mex{");
  await page.getByLabel("Type a move").fill("take 4");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("no move takes 4");
  for (const then of ["Your move.", "You win!"]) {
    await page.getByRole("button", { name: "Hint" }).click();
    await page.getByText("You can win:").getByRole("button").click();
    await expect(status).toContainText(then === "You win!" ? then : "I play");
  }
  await page.reload();
  await expect(status).toHaveText("You win!");
  await page.goBack();
  await expect(status).toContainText("I play");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(status).toHaveText("Your move.");
});

test("the computer starts and wins at misère, against the keyboard", async ({ page }) => {
  await open(page, { play: "nim 3" });
  await page.getByLabel("Misère").check();
  await page.getByLabel("Who starts").selectOption("The computer");
  await expect(page.getByRole("status")).toHaveText("I play heap 1: 3 -> 1. Your move.");
  await page.getByRole("button", { name: "take 1 of 1" }).press("Enter");
  await expect(page.getByRole("status")).toHaveText("I win.");

  await open(page, { play: "kayles 5" });
  await page.getByRole("button", { name: "pin 1" }).focus();
  for (const key of ["ArrowRight", "ArrowRight", "Enter", "Tab", "Enter"])
    await page.keyboard.press(key);
  await expect(card(page, "Moves")).toContainText("You: heap 1: 5 -> 2 + 2");
});

test("any other game offers a list", async ({ page }) => {
  await open(page, { play: "game.py 3", rules: "def moves(n):\n    yield from range(n)" });
  await page.getByRole("button", { name: "3 -> 0" }).click();
  await expect(page.getByRole("status")).toHaveText("You win!");
});

test("Sprouts keeps the numbers of its spots, for typed lines and listed ones", async ({
  page,
}) => {
  await open(page, { play: "sprouts 4" });
  await expect(page.getByRole("status")).toContainText("Your move.");
  await page.getByLabel("Type a move").fill("3-4");
  await page.keyboard.press("Enter");
  const moves = card(page, "Moves").getByRole("listitem");
  await expect(moves.nth(1)).toContainText("new spot 6");
  await expect(moves.first()).toContainText("join 3 to 4, new spot 5");
  await page.getByRole("button", { name: "new spot 7" }).first().click();
  await expect(moves.nth(3)).toContainText("new spot 8");
});
