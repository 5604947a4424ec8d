import { debounce, Modal } from "obsidian";
import { plural } from "../../characters/sheet.ts";
import { textButton } from "../controls.ts";
import { copyText, reasonOf } from "../notices.ts";
import { keepState } from "../parts.ts";
import { drawFaults } from "./suggestion.ts";
import type { SetupView } from "./view.ts";

const PAUSE_MS = 300;

/** Shows the brief for an assistant of the user's own, and takes its answer to be reviewed. */
export async function askAssistant(view: SetupView): Promise<void> {
  const modal = new Modal(view.app).setTitle("Ask an assistant");
  const el = modal.contentEl.createDiv("rollbook-assistant");
  const area = (label: string, about: string, parent = el): HTMLTextAreaElement => {
    parent.createEl("p", { text: about });
    return parent.createEl("textarea", { attr: { "aria-label": label, rows: 6, spellcheck: false } });
  };
  const brief = area(
    "Brief",
    "1. Give this brief to an assistant of your own. It holds the page and parts of the game’s other notes. Rollbook sends nothing itself.",
  );
  Object.assign(brief, { readOnly: true, placeholder: "Writing the brief…" });
  const copyBrief = textButton(el.createDiv(), "Copy the brief", () => copyText(brief.value));
  const answer = area("Answer", "2. Paste its answer here. You review each step before anything is saved.");
  const outcome = el.createDiv({ attr: { role: "status" } });
  const round = el.createDiv();
  const reply = area(
    "Reply",
    "3. For better rules, send back this reply. It has the errors, sample characters, and any notes of the game that the assistant asked for.",
    round,
  );
  Object.assign(reply, { readOnly: true, rows: 3 });
  const buttons = el.createDiv("rollbook-field");

  async function check(): Promise<boolean> {
    const text = answer.value;
    const read = text.trim() ? await view.work((now) => now.withAnswer(text)).catch(reasonOf) : undefined;
    if (answer.value !== text) return false;
    const {
      setup,
      faults = [],
      report = "",
    } = typeof read === "string" ? { faults: [{ reason: read }] } : (read ?? {});
    const count = setup?.plan.filter(({ offered, state }) => offered && state === "open").length ?? 0;
    const leaving = faults.length > 0 ? " Each line with an error would be left to the player." : "";
    outcome.empty();
    if (count > 0) outcome.createDiv({ text: `It has rules for ${plural(count, "step")}.${leaving}` });
    drawFaults(outcome, faults);
    reply.value = report;
    copyReport.setText(faults.length > 0 ? "Copy the errors" : "Copy the reply");
    for (const part of [round, copyReport]) part.toggle(!!report);
    keepState(review, "disabled", count === 0);
    return count > 0;
  }
  const start = async (): Promise<void> => {
    if (!(await check())) return;
    modal.close();
    await view.review(answer.value);
  };
  const review = textButton(buttons, "Review the answer", start, true);
  const copyReport = textButton(buttons, "", () => copyText(reply.value));
  const checkSoon = debounce(check, PAUSE_MS, true);
  answer.value = view.progress.pasted ?? "";
  answer.addEventListener("input", () => {
    view.keep({ pasted: answer.value });
    keepState(review, "disabled", false);
    checkSoon();
  });
  keepState(copyBrief, "disabled", true);
  modal.open();
  copyBrief.focus();
  await check();
  brief.value = await view.work((now) => now.brief());
  keepState(copyBrief, "disabled", false);
}
