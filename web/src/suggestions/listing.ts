// The answer of the RPC method `Interesting.Widget.listing`, kept up to date.

import { useRpcSession } from "@leanprover/infoview";
import { useCallback, useEffect, useState } from "react";
import type { Selection } from "./insert";

export interface Row {
  /** The finding's name in the search. */
  name: string;
  /** The name that its theorem has in the file, or would get. */
  title: string;
  signature: string;
  /** The status and the score, such as "proved, I = 3.70". */
  heading: string;
  /** The source text, with the lemmas and the proof. */
  text: string;
  isProved: boolean;
  isInFile: boolean;
  fillsSorry: boolean;
}

export interface Listing {
  about: string;
  rows: Row[];
  /** How many rows are shown without asking. */
  top: number;
  misses: { statement: string; counterexample: string }[];
  isRunning: boolean;
  stage: string;
}

/** Milliseconds between two requests. After the search, only an edit or an undo changes a row. */
const INTERVAL = { running: 400, ended: 1500 };

/** The listing of the search `session`, and a function that fetches it at once. */
export function useListing(session: number): [Listing | null, () => Promise<void>] {
  const rpc = useRpcSession();
  const [listing, setListing] = useState<Listing | null>(null);
  const refresh = useCallback(
    () =>
      rpc
        .call<Selection, Listing | null>("Interesting.Widget.listing", { session, names: [] })
        // An edit cancels requests. The next one is answered.
        .then(setListing, () => undefined),
    [rpc, session],
  );
  const interval = listing?.isRunning === false ? INTERVAL.ended : INTERVAL.running;
  useEffect(() => {
    void refresh();
    const timer = setInterval(refresh, interval);
    return () => clearInterval(timer);
  }, [refresh, interval]);
  return [listing, refresh];
}
