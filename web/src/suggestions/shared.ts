// What all panels and links have in common. The infoview may load this bundle once for each of
// them, so a variable of a module would not do.

interface Shared {
  /** The last insertion. The next waits for it, so that its edit is for the text after this one. */
  insertion: Promise<unknown>;
  /** The ticked names of each search. They outlive the panel, which goes when the cursor leaves. */
  ticks: Map<number, string[]>;
}

const page = globalThis as { interestingSuggestions?: Shared };

export const shared: Shared = (page.interestingSuggestions ??= {
  insertion: Promise.resolve(),
  ticks: new Map(),
});
