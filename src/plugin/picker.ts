import { type App, type SearchResult, SuggestModal, prepareFuzzySearch, renderResults } from "obsidian";
import { reporting } from "./notices.ts";

/** One line of a picker. */
export interface Offer {
  readonly title: string;
  /** Shown under the title. It is searched along with it, as a folder is in a path. */
  readonly note: string;
  /** A word at the end of the line, such as why it is offered. */
  readonly flair?: string;
  readonly choose: () => unknown;
  /** Gets ready for being chosen, while this is the line that Enter would pick. */
  readonly prepare?: (stop: AbortSignal) => void;
}

interface Match {
  readonly offer: Offer;
  readonly inTitle: SearchResult | null;
}

/** A fuzzy search over offers, which keeps their order until something is typed. */
export class Picker extends SuggestModal<Match> {
  private preparing?: { readonly offer?: Offer; readonly stop: AbortController };

  constructor(
    app: App,
    placeholder: string,
    private readonly offers: (query: string) => readonly Offer[],
  ) {
    super(app);
    this.setPlaceholder(placeholder);
  }

  getSuggestions(typed: string): Match[] {
    const matches = this.matches(typed.trim());
    this.prepare(matches[0]?.offer);
    return matches;
  }

  override onClose(): void {
    super.onClose();
    this.prepare(undefined);
  }

  private prepare(offer: Offer | undefined): void {
    if (offer === this.preparing?.offer) return;
    this.preparing?.stop.abort();
    this.preparing = { offer, stop: new AbortController() };
    offer?.prepare?.(this.preparing.stop.signal);
  }

  private matches(query: string): Match[] {
    if (!query) return this.offers(query).map((offer) => ({ offer, inTitle: null }));
    const search = prepareFuzzySearch(query);
    const matches = this.offers(query).flatMap((offer) => {
      const inTitle = search(offer.title);
      const found = inTitle ?? search(`${offer.note}/${offer.title}`);
      return found ? [{ offer, inTitle, rank: inTitle ? 0 : 1, score: found.score }] : [];
    });
    return matches.sort((a, b) => a.rank - b.rank || b.score - a.score);
  }

  renderSuggestion({ offer, inTitle }: Match, el: HTMLElement): void {
    el.addClass("mod-complex");
    const content = el.createDiv("suggestion-content");
    const title = content.createDiv("suggestion-title");
    if (inTitle) renderResults(title, offer.title, inTitle);
    else title.setText(offer.title);
    if (offer.note) content.createDiv({ cls: "suggestion-note", text: offer.note });
    if (offer.flair)
      el.createDiv("suggestion-aux").createSpan({ cls: "suggestion-flair", text: offer.flair });
  }

  onChooseSuggestion({ offer }: Match): void {
    reporting(offer.choose);
  }
}
