import { describe, expect, test } from "vitest";
import { openHost } from "../host/index.ts";
import { openBuilder } from "./building.ts";

const SOON = { timeout: 15_000 };
const PAGE = `# Character Creation

## Grit

Roll 3d6 for Grit.

## Trade

Pick whichever trade the tide brings in. Note down what it teaches you, twice over.

## Purse

Roll 2d6 for Gold, as the moon smiles on otters.

## Omen

Roll a die at dawn and ask the heron.
`;
const RULESET = "Character Creation ruleset.md";
const FILES = {
  "Character Creation.md": PAGE,
  "Trades/Cooper.md": "Hit Die: d6\n",
  "Trades/Miller.md": "Hit Die: d8\n",
  "Rivers/Ash.md": "Hit Die: d4\n",
  "Rivers/Wend.md": "Hit Die: d4\n",
};
const TRADE = 'Choose Trade from the notes in "Trades".';
const fenced = (heading: string, rules: string) => `## ${heading}\n\n\`\`\`rules\n${rules}\n\`\`\`\n`;

async function settingUp(options = {}) {
  const builder = await openBuilder({ files: FILES, ...options });
  const { page, click } = builder;
  await click("Set up this game");
  const field = page.getByRole("textbox", { name: "Rules" });
  const head = (title: string) => page.locator(".rollbook-setup-head", { hasText: title });
  const at = (title: string) => head(title).and(page.locator("[aria-expanded=true]")).waitFor();
  await at("Trade");
  return {
    ...builder,
    field,
    head,
    at,
    card: page.locator(".rollbook-setup .rollbook-suggestion"),
    async type(rules: string) {
      await click(/^(?:Edit|Write rules)$/);
      await field.fill(rules);
    },
  };
}

describe("setting up a game", () => {
  test("is offered for a page that is mostly unread, which can still be rolled as it is", async () => {
    const { page, focused, click } = await openBuilder({ files: FILES });
    await page.getByText("4 of this page’s 5 instructions").waitFor();
    await expect.poll(focused, SOON).toBe("Set up this game");
    await click("Roll it as it is");
    await page.locator(".rollbook-task").first().waitFor();
    expect(await page.getByText("as the moon smiles").filter({ visible: true }).count()).toBe(1);
  });

  test("grows a sample, saves a ruleset beside the page, and goes on to a character", async () => {
    const { host, page, click, type, at, card, line, field } = await settingUp();
    await type('Choose Trade from the notes in "Nowhere".');
    await card.locator(".rollbook-fault", { hasText: "Line 1" }).waitFor();
    await field.fill(TRADE);
    await click("Use this");
    await at("Purse");
    await line("Trade").waitFor();
    await click("Leave by hand");
    await at("Omen");
    await click("Pass over");
    expect(await page.locator(".rollbook-setup-head > .rollbook-hint:empty").count()).toBe(0);
    expect(await host.writes()).toEqual([]);
    await click("Save");
    await page.getByRole("option", { name: "Miller" }).waitFor();
    expect(await host.writes()).toEqual([RULESET]);
    expect((await host.read(RULESET)).replace(/Written for.*\n/g, "")).toContain(
      [
        fenced("Trade", TRADE),
        fenced("Purse", "Read this step from the page."),
        fenced("Omen", "Pass over this step."),
      ].join("\n"),
    );
  });

  test("offers an assistant where it has no suggestion, and a task that quotes the page shows once", async () => {
    const { page, click, type, at, head } = await settingUp();
    await head("Omen").click();
    await at("Omen");
    await click("Get rules from an assistant");
    await page.locator(".rollbook-assistant").waitFor();
    await page.keyboard.press("Escape");
    await type('Leave "Roll a die at dawn and ask the heron." to the player.');
    await click("Use this");
    await page.locator(".rollbook-setup-head", { hasText: /Omen.*Accepted/ }).waitFor();
    await page.getByRole("button", { name: "Save" }).first().click();
    await page.locator(".rollbook-task", { hasText: "ask the heron" }).waitFor();
    expect(await page.getByText("ask the heron").filter({ visible: true }).count()).toBe(1);
  });

  test("keeps decisions and typed rules through a restart, a failed write and a changed page", async () => {
    const { host, page, click, type, at, head, field, refusal } = await settingUp();
    await type(TRADE);
    await click("Use this");
    await at("Purse");
    await type("Roll 2d6 for Gold.");
    await host.restart();
    await expect.poll(() => field.inputValue(), SOON).toBe("Roll 2d6 for Gold.");
    await click("Save");
    await expect.poll(refusal, SOON).toMatch(/Use or cancel .*Purse/);

    await host.write("Character Creation.md", PAGE.replace("## Purse", "## Coins").replace("tide", "wind"));
    await page.getByText("which is no longer a step").waitFor();
    expect(await head("Trade").textContent()).toContain("To do");
    await host.write("Character Creation.md", PAGE);
    await head("Purse").click();
    await click("Use this");
    await at("Omen");
    await host.failWrites({ times: 1 });
    await click("Save");
    await expect.poll(refusal, SOON).toBeTruthy();
    await click("Undo");
    await expect.poll(() => field.inputValue(), SOON).toBe("Roll 2d6 for Gold.");
    await click("Use this");
    await at("Omen");
    await click("Save");
    await expect.poll(() => host.files(), SOON).toContain(RULESET);
    expect(await host.read(RULESET)).toMatch(/"Trades"[^]*Roll 2d6 for Gold/);
    await page.locator(".notice").getByRole("button", { name: "Undo" }).click();
    await expect.poll(() => host.files(), SOON).not.toContain(RULESET);
    expect(await host.unload()).toEqual([]);
  });

  test("shows the brief, takes an answer, copies its errors, and reviews it with another table, on a phone", async () => {
    const { host, page, click, at, card, button } = await settingUp({ phone: true });
    await click("Ask an assistant");
    const brief = page.getByRole("textbox", { name: "Brief" });
    await expect.poll(() => brief.inputValue(), SOON).toContain("ask the heron");
    await click("Copy the brief");
    expect(await host.clipboard()).toBe(await brief.inputValue());

    await page
      .getByRole("textbox", { name: "Answer" })
      .fill(`<b>Sure!</b>\n${fenced("Trade", TRADE)}${fenced("Purse", "Set Gold to Silver.")}`);
    await click("Copy the errors");
    expect(await host.clipboard()).toMatch(/Under "Purse", line 10: Set Gold to Silver/);
    expect(await page.getByRole("textbox", { name: "Reply" }).inputValue()).toBe(await host.clipboard());
    await host.screenshot("setup-assistant-phone");
    await click("Review the answer");
    await at("Trade");
    await card.getByText("From the answer").waitFor();
    await host.screenshot("setup-phone");
    expect(
      await page
        .locator(".rollbook-setup .rollbook-steps-pane")
        .evaluate((el) => el.scrollWidth - el.clientWidth),
    ).toBe(0);
    await click("Other source");
    await page.locator(".suggestion-item", { hasText: "Rivers" }).click();
    await card.getByText(/Trade: (?:Ash|Wend)/).waitFor();
    await click("See another");
    await card.getByText(/Trade: (?:Cooper|Miller)/).waitFor();
    await button("Use this").click();
    await at("Purse");
    expect(await host.writes()).toEqual([]);
  });
});

test("the builder shows a by-hand step's suggestion, which one press saves and its notice takes back", async () => {
  const page = "1. Roll 3d6 for Grit.\n2. **Purse.** Roll 2d6 for Gold, as the moon smiles on otters.\n";
  const { host, button, click } = await openBuilder({ files: { ...FILES, "Character Creation.md": page } });
  await host.page.locator(".rollbook-summary", { hasText: "Gold" }).waitFor();
  await host.screenshot("setup-builder");
  await click("Use this");
  await host.page.locator(".rollbook-decision", { hasText: "Gold" }).waitFor();
  expect(await host.writes()).toEqual([RULESET]);
  await host.page.locator(".notice").getByRole("button", { name: "Undo" }).click();
  await button("Use this").waitFor();
  expect(await host.files()).not.toContain(RULESET);
});

test("a by-hand step's note can put named values on the sheet, and into the note", async () => {
  const { host, page, click, press, shown, properties } = await openBuilder({ files: FILES });
  await click("Roll it as it is");
  await host.screenshot("setup-by-hand");
  await page.getByRole("textbox", { name: /heron/ }).fill("Omen = Heron; Luck = 1d4 + 10");
  await press("Tab");
  expect(await shown("Omen")).toBe("Heron");
  const luck = Number(await shown("Luck"));
  expect(luck).toBeGreaterThan(10);
  await click("Save");
  const path = (await host.files()).find((each) => each.startsWith("Characters/"));
  expect(await properties(path)).toMatchObject({ omen: "Heron", luck });
  await host.open(path);
  await host.command("Recalculate character");
  expect((await host.notices()).at(-1)).toMatch(/is up to date/);
});

test("the picker leads with the page of creation, whichever of the game's notes is open", async () => {
  const host = await openHost({
    files: {
      ...FILES,
      "Combat.md": "## Making an Attack\n\nRoll 1d20 for Aim.\n",
      "Trades/Cooper.md": "## Creating a Cooper\n\nRoll 1d6 for Barrels.\n",
    },
  });
  const { page } = host;
  for (const path of ["Combat.md", "Trades/Cooper.md"]) {
    await host.open(path);
    await host.command("Roll new character");
    expect(await page.locator(".suggestion-title").first().textContent()).toBe("Character Creation");
    await page.keyboard.press("Escape");
  }
});

test("a section whose heading has a link in it is offered by its words, and opens", async () => {
  const steps = "1. Roll 3d6 for Grit, as the moon smiles on otters.\n2. Roll 1d6 for Luck.\n";
  const host = await openHost({
    files: { "Book.md": `# Lore\n\nRain.\n\n# [Character](Lore.md) **Creation**\n\n${steps}` },
  });
  await host.command("Set up this game");
  await host.page.locator(".prompt-input").fill("Character");
  await host.page.locator(".suggestion-item", { hasText: "Character Creation" }).click();
  await host.page.locator(".rollbook-setup-head", { hasText: "Luck" }).waitFor();
  expect(await host.page.getByText("Lore.md").count()).toBe(0);
});
