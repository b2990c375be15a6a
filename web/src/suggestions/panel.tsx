// The infoview's panel for `#suggest_conjectures`: the findings with tick boxes, and one button.

import { type CSSProperties, type ReactElement, useState } from "react";
import { counted } from "../format";
import { useInsert } from "./insert";
import { type Row, useListing } from "./listing";
import { shared } from "./shared";

const code: CSSProperties = { whiteSpace: "pre-wrap", overflowWrap: "anywhere" };
const muted: CSSProperties = { opacity: 0.75 };
const button: CSSProperties = {
  padding: "3px 10px",
  border: 0,
  borderRadius: 2,
  font: "inherit",
  color: "var(--vscode-button-foreground, white)",
  background: "var(--vscode-button-background, #005fb8)",
};
const link: CSSProperties = {
  ...button,
  padding: "3px 0",
  color: "var(--vscode-textLink-foreground)",
  background: "none",
};

function Finding(props: { row: Row; isTicked: boolean; toggle: () => void }): ReactElement {
  const { row, isTicked, toggle } = props;
  const place = row.isInFile ? " · in the file" : row.fillsSorry ? " · replaces its sorry" : "";
  return (
    <li className="mv2">
      <label style={{ display: "flex", gap: "0.5em", alignItems: "baseline" }}>
        <input
          type="checkbox"
          aria-label={row.title}
          checked={isTicked || row.isInFile}
          disabled={row.isInFile}
          onChange={toggle}
        />
        <span className="font-code" style={code}>
          <b>{row.title}</b> {row.signature}
        </span>
      </label>
      <details style={{ marginLeft: "1.9em" }}>
        <summary className="pointer" style={muted}>
          {row.heading + place}
        </summary>
        <pre className="font-code mv1" style={code}>
          {row.text}
        </pre>
      </details>
    </li>
  );
}

/** The panel of the search `session`. */
export function Panel({ session }: { session: number }): ReactElement | null {
  const [listing, refresh] = useListing(session);
  const [insert, error] = useInsert();
  const [ticks, setTicks] = useState(shared.ticks.get(session) ?? []);
  const [showsAll, setShowsAll] = useState(false);
  // If the search has ended with nothing, or with an error, the command's message says all there is.
  if (!listing || (!listing.isRunning && listing.rows.length === 0)) return null;

  const tick = (names: string[]): void => {
    shared.ticks.set(session, names);
    setTicks(names);
  };
  const isTicked = (row: Row): boolean => ticks.includes(row.name) && !row.isInFile;
  const shown = listing.rows.filter((row, i) => showsAll || i < listing.top || isTicked(row));
  const names = shown.filter(isTicked).map((row) => row.name);
  const proved = shown.filter((row) => row.isProved && !row.isInFile).map((row) => row.name);
  const insertTicked = async (): Promise<void> => {
    if (await insert({ session, names })) tick([]);
    await refresh();
  };
  const found = counted(listing.rows.length, "conjecture");
  return (
    <details open data-interesting-suggestions aria-busy={listing.isRunning}>
      <summary className="mv2 pointer">
        Conjectures{listing.about && ` about ${listing.about}`}
      </summary>
      <div className="ml1">
        <p role="status" className="mv1" style={muted}>
          {listing.isRunning ? `${listing.stage || "Searching"}… ${found} so far.` : `${found}.`}
        </p>
        <div style={{ display: "flex", flexWrap: "wrap", columnGap: "1em" }}>
          <button
            className="pointer"
            style={{ ...button, opacity: names.length > 0 ? 1 : 0.5 }}
            disabled={names.length === 0}
            onClick={insertTicked}
          >
            Insert {names.length > 0 ? counted(names.length, "theorem") : "the ticked theorems"}
          </button>
          {proved.length > 0 && (
            <button className="pointer" style={link} onClick={() => tick([...ticks, ...proved])}>
              Tick all proved
            </button>
          )}
        </div>
        {error !== undefined && (
          <p role="alert" className="error">
            {error}
          </p>
        )}
        {listing.misses.map(({ statement, counterexample }) => (
          <p key={statement} className="mv2">
            <span className="warning">Near miss, false on few inputs:</span>{" "}
            <span className="font-code" style={code}>
              {statement}
            </span>
            <br />
            Counterexample: <span className="font-code">{counterexample}</span>
          </p>
        ))}
        <ul style={{ listStyle: "none", padding: 0, margin: 0 }}>
          {shown.map((row) => (
            <Finding
              key={row.name}
              row={row}
              isTicked={isTicked(row)}
              toggle={() =>
                tick(isTicked(row) ? ticks.filter((n) => n !== row.name) : [...ticks, row.name])
              }
            />
          ))}
        </ul>
        {shown.length < listing.rows.length && (
          <button className="pointer" style={link} onClick={() => setShowsAll(true)}>
            Show {listing.rows.length - shown.length} more
          </button>
        )}
      </div>
    </details>
  );
}
