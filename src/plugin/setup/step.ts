// The step that is being set up: its text, a suggestion or typed rules, and the ways to decide it.
import { debounce, Notice } from "obsidian";
import { noteName } from "../../notes/link.ts";
import type { SetupStep, Source, Suggestion } from "../../suggest/model.ts";
import { drawSentences } from "../builder/step-text.ts";
import { refusalLine, textButton } from "../controls.ts";
import { reasonOf } from "../notices.ts";
import { keepShown, keepState, keepText } from "../parts.ts";
import { Picker } from "../picker.ts";
import { askAssistant } from "./assistant.ts";
import { drawFaults, drawRules, drawSuggestion } from "./suggestion.ts";
import type { SetupView } from "./view.ts";

const PAUSE_MS = 300;

export class StepPanel {
  readonly el = createDiv("rollbook-setup-step");
  private readonly words = this.el.createDiv("rollbook-step-text");
  private readonly field = this.el.createEl("textarea", {
    placeholder: "Roll 3d6 for Gold.",
    attr: { "aria-label": "Rules", rows: 4, spellcheck: false },
  });
  private readonly card = this.el.createDiv({ cls: "rollbook-suggestion", attr: { role: "status" } });
  private readonly refusal = refusalLine(this.el);
  private readonly buttons: Readonly<
    Record<"use" | "another" | "point" | "edit" | "leave" | "pass" | "ask", HTMLElement>
  >;
  /** The one on show comes first. Undefined until they are worked out. */
  private offers?: readonly Suggestion[];
  private turn = 0;

  constructor(
    private readonly view: SetupView,
    public step: SetupStep,
  ) {
    const row = this.el.createDiv("rollbook-field rollbook-setup-buttons");
    this.buttons = {
      use: textButton(row, "Use this", () => this.use(), true),
      another: textButton(row, "See another", () =>
        this.offer(this.offers?.slice(1).concat(this.offers.slice(0, 1))),
      ),
      edit: textButton(row, "Edit", () => this.edit(this.isEditing ? undefined : this.rules)),
      point: textButton(row, "Other source", () => this.point()),
      leave: textButton(row, "", () => view.decide({ step: step.key, kind: "by hand" })),
      pass: textButton(row, "Pass over", () => view.decide({ step: step.key, kind: "pass over" })),
      ask: textButton(row, "Get rules from an assistant", () => askAssistant(view)),
    };
    const loadSoon = debounce(() => this.load(), PAUSE_MS, true);
    this.field.addEventListener("input", () => {
      view.type(step.key, this.field.value);
      // Using typed rules checks them, so a quick click need not wait for the pause.
      keepState(this.buttons.use, "disabled", false);
      loadSoon();
    });
    this.offer(undefined);
  }

  private get isEditing(): boolean {
    return this.view.typed(this.step.key) !== undefined;
  }

  /** What an edit starts from. */
  private get rules(): string {
    const [shown] = this.offers ?? [];
    return shown?.kind === "rules" ? shown.rules : (this.step.rules ?? "");
  }

  /** The button that moves on. */
  get main(): HTMLElement {
    const { use, leave, pass, edit } = this.buttons;
    return [use, leave, pass].find((button) => !button.hidden) ?? edit;
  }

  focus(): void {
    (this.isEditing ? this.field : this.main).focus({ preventScroll: true });
    this.el.parentElement?.scrollIntoView({ block: "start" });
  }

  /** Works out what to show: the typed rules' outcome, or else the suggestions, led by any rules that were used before. */
  async load(): Promise<Suggestion | undefined> {
    const { view, step } = this;
    const turn = ++this.turn;
    const [typed, used] = [view.typed(step.key), view.used(step.key)];
    this.words.empty();
    drawSentences(this.words, step.sentences, view.source);
    if (typed !== undefined && this.field.value !== typed) this.field.value = typed;
    try {
      const own = typed ?? used;
      const { suggestion, faults = [] } =
        own === undefined ? {} : await view.work((now) => now.check(step.key, own));
      if (turn !== this.turn) return undefined;
      if (own !== undefined && (typed !== undefined || !suggestion)) {
        view.type(step.key, (this.field.value = view.typed(step.key) ?? own));
        this.offer(suggestion ? [suggestion] : []);
        drawFaults(this.card, faults);
        return suggestion;
      }
      // The best is shown before the others are sought.
      for (const most of [1, undefined]) {
        const found = await view.work((now) => now.suggest(step.key, most));
        if (turn !== this.turn) break;
        this.offer(
          [...(suggestion ? [suggestion] : []), ...found.filter(({ rules }) => rules !== used)],
          !most,
        );
      }
    } catch (error) {
      if (turn === this.turn && !view.isClosed) this.offer([], false, reasonOf(error));
    }
    return undefined;
  }

  /** Starts on typed rules, or with none goes back to the suggestions. */
  async edit(rules: string | undefined): Promise<void> {
    this.view.type(this.step.key, rules);
    this.field.value = rules ?? "";
    this.offer(undefined);
    this.focus();
    await this.load();
  }

  private offer(offers: readonly Suggestion[] | undefined, isQuiet = false, problem = ""): void {
    const { buttons, card, step, isEditing } = this;
    const [shown] = offers ?? [];
    const wasFocused = this.main.matches(":focus");
    const isSame = isQuiet && shown?.rules === this.offers?.[0]?.rules;
    const isFree = !isEditing && step.state !== "saved";
    this.offers = offers;
    keepText(this.refusal, problem);
    keepShown(this.field, isEditing);
    keepShown(buttons.use, isEditing || !offers || !!shown);
    keepState(buttons.use, "disabled", !shown);
    keepShown(buttons.another, !!offers?.[1]);
    keepShown(buttons.point, !isEditing && shown?.kind === "rules");
    keepText(buttons.edit, isEditing ? "Cancel" : this.rules ? "Edit" : "Write rules");
    const isUnread = step.sentences.some(({ reading }) => reading === "by-hand");
    keepText(buttons.leave, isUnread ? "Leave by hand" : "Keep as it is");
    keepShown(buttons.leave, isFree && (step.kind === "page" || step.kind === "rest"));
    keepShown(buttons.pass, isFree && shown?.kind !== "pass over");
    keepShown(buttons.ask, isFree && isUnread && offers?.length === 0);
    for (const button of Object.values(buttons)) button.toggleClass("mod-cta", button === this.main);
    if (wasFocused && !isEditing) this.main.focus({ preventScroll: true });
    if (isSame) return;
    card.empty();
    const hint = (text: string): unknown => card.createDiv({ cls: "rollbook-hint", text });
    if (shown?.from === "answer") hint("From the answer that you pasted");
    if (shown) drawSuggestion(card, shown, this.view.source, !isEditing);
    else if (!offers) hint("Working it out…");
    else if (step.state === "saved" && !isEditing) drawRules(card, step.rules ?? "", this.view.source);
    else if (!isEditing)
      hint(
        step.state === "read" ? "This step needs no more rules." : "There is no suggestion for this step.",
      );
  }

  private async use(): Promise<void> {
    const shown = this.isEditing ? await this.load() : this.offers?.[0];
    if (shown) await this.view.decide({ step: shown.step, kind: shown.kind, rules: shown.rules });
  }

  /** Asks which table, folder or field the suggestion should read in place of one of its own. */
  private async point(): Promise<unknown> {
    const { view, step, offers: [shown, ...others] = [] } = this;
    const all = shown ? await view.work((now) => now.sources(shown)) : [];
    const sources = all.filter(({ others: { length } }) => length > 0);
    const take = async (rules: string): Promise<void> => {
      const { suggestion } = await view.work((now) => now.check(step.key, rules));
      if (!suggestion || !shown) return this.edit(rules);
      this.turn++;
      this.offer([suggestion, shown, ...others]);
      this.focus();
    };
    const replace = (source: Source): void =>
      new Picker(view.app, `In place of ${source.label}`, () =>
        source.others.map(({ label, detail, place, rules }) => ({
          title: label,
          note: detail,
          flair: noteName(place.path),
          choose: () => take(rules),
        })),
      ).open();
    if (!sources[0]) return new Notice("These rules read no table or field.");
    if (!sources[1]) return replace(sources[0]);
    const offers = sources.map((each) => ({ title: each.label, note: "", choose: () => replace(each) }));
    return new Picker(view.app, "In place of which?", () => offers).open();
  }
}
