// Setting a game up by taking every first suggestion: in the terminal, among 10,000 notes, and in the plugin.
// `node bench/suggest.mjs [FOLDER PAGE]` takes any vault, and the path of its page in it.
import fs from "node:fs";
import path from "node:path";
import { launchChromium } from "../test/host/chromium.mjs";
import { startHost } from "../test/host/driver.mjs";
import { compare, config, rollbook, vaultOf } from "./processes.mjs";
import { report } from "./report.mjs";
import { timeTasks } from "./tasks.mjs";

const [LIMIT_MS, FREEZE_MS] = [2000, 50];
const [given = "vault-sample", note = config.sample] = process.argv.slice(2);
const folder = path.resolve(given);
const allowed = { against: "the most allowed", atMost: 1 };

const large = vaultOf("large", 10_000);
fs.cpSync(folder, path.join(large, "Game"), { recursive: true });
const suggest = (vault, page) => rollbook(vault, "suggest", page, "--accept", "--dry-run");
const [alone, among] = compare([suggest(folder, note), suggest(large, `Game/${note}`)], 5);
report({ work: "every step, in its own vault", ours: alone.ms, baseline: LIMIT_MS, ...allowed });
report({ work: "among 10,000 notes", ours: among.ms, baseline: LIMIT_MS, ...allowed, peakMb: among.mb });

/** Opens the setup and presses its main button to the last step. Gives each wait until the next step is ready. */
async function setUp(host) {
  const { page } = host;
  const ready = () =>
    page.waitForFunction(() => {
      const main = document.querySelector(".rollbook-setup .mod-cta:not([hidden])");
      return main && main.ariaDisabled !== "true" && main.textContent;
    });
  await host.command("Set up this game");
  await page.locator(".prompt-input").fill(note.replace(/\.md$/, ""));
  await host.settle();
  const waits = [];
  for (let label; label !== "Save";) {
    const start = performance.now();
    if (label) await page.locator(".rollbook-setup .mod-cta:not([hidden])").first().press("Enter");
    else await page.keyboard.press("Enter");
    await host.settle();
    label = await (await ready()).jsonValue();
    waits.push(performance.now() - start);
  }
  if ((await page.locator(".rollbook-setup-head").count()) === 0)
    throw new Error("The setup shows no steps.");
  return waits;
}

const browser = await launchChromium();
try {
  const host = await startHost({ browser, folder });
  let waits = [];
  const { total, longest } = await timeTasks(host, async () => (waits = await setUp(host)));
  const work = `in the plugin, ${waits.length - 1} decisions (${total.toFixed()} ms in all)`;
  report({ work: `${work}, longest wait`, ours: Math.max(...waits), baseline: LIMIT_MS, ...allowed });
  report({ work: `${work}, longest task`, ours: longest, baseline: FREEZE_MS, ...allowed });
  await host.close();
} finally {
  await browser.close();
}
