// The tree of premises. Each row can be expanded to show that premise's own premises.

import { EditorContext } from "@leanprover/infoview";
import { type CSSProperties, type ReactElement, useContext, useState } from "react";
import { count } from "../format";
import { type Theorem, displayName } from "./answer";
import { ACCENT } from "./distribution";

/** The state and callbacks that all rows of the tree share. */
export interface TreeState {
  /** The URI of the open file. */
  uri: string;
  theorems: Map<string, Theorem>;
  given: Set<string>;
  /** The V of the root. */
  total: number;
  /** Adds a theorem to what is given, or removes it. */
  toggle: (name: string) => void;
  /** Asks the server for the premises of a theorem. */
  unfold: (name: string) => void;
}

const ROW: CSSProperties = {
  display: "flex",
  alignItems: "center",
  gap: "0.35em",
  lineHeight: 1.6,
};
const ARROW: CSSProperties = { all: "unset", cursor: "pointer", width: "1em", flex: "none" };

export function Name({ theorem, uri }: { theorem: Theorem; uri: string }): ReactElement {
  const editor = useContext(EditorContext);
  const start = { line: theorem.line - 1, character: 0 };
  const file = theorem.in_open_file ? uri : theorem.file;
  const marks = (theorem.sorry ? " [sorry]" : "") + (theorem.approximate ? " [approximate]" : "");
  const reveal = (target: string): void =>
    void editor.revealLocation({ uri: target, range: { start, end: start } });
  return (
    <span
      className="font-code"
      style={{ overflowWrap: "anywhere" }}
      title={`${theorem.module}, line ${theorem.line}`}
    >
      {file === null ? (
        displayName(theorem.name)
      ) : (
        <a
          className="link pointer"
          style={{ color: ACCENT }}
          role="link"
          tabIndex={0}
          onClick={() => reveal(file)}
          onKeyDown={(event) => event.key === "Enter" && reveal(file)}
        >
          {displayName(theorem.name)}
        </a>
      )}
      {marks}
    </span>
  );
}

function PremiseRow({ theorem, tree }: { theorem: Theorem; tree: TreeState }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const { name, premises, proof_lines, own_lines } = theorem;
  const isGiven = tree.given.has(name);
  const share = Math.min(100, (100 * proof_lines) / (tree.total || 1));
  const toggleOpen = (): void => {
    tree.unfold(name);
    setOpen(!isOpen);
  };
  return (
    <li>
      <div style={ROW}>
        <button
          style={{ ...ARROW, visibility: premises.length > 0 ? "visible" : "hidden" }}
          onClick={toggleOpen}
          aria-expanded={isOpen}
          aria-label={`Premises of ${displayName(name)}`}
        >
          {isOpen ? "▾" : "▸"}
        </button>
        <input
          type="checkbox"
          checked={isGiven}
          onChange={() => tree.toggle(name)}
          aria-label={`Take ${displayName(name)} as given`}
        />
        {/* In a narrow pane, the numbers go under the name. */}
        <span style={{ ...ROW, flex: 1, minWidth: 0, flexWrap: "wrap", rowGap: 0 }}>
          <Name theorem={theorem} uri={tree.uri} />
          <span style={{ ...ROW, marginLeft: "auto" }}>
            <span style={{ whiteSpace: "nowrap", opacity: 0.75 }}>
              {isGiven ? "given" : `V ${count(proof_lines)}, ${count(own_lines)} own`}
            </span>
            <span
              style={{
                flex: "none",
                width: "3em",
                height: "0.45em",
                opacity: 0.6,
                background: `linear-gradient(to right, currentColor ${share}%, #8884 ${share}%)`,
              }}
            />
          </span>
        </span>
      </div>
      {isOpen && <Premises of={theorem} tree={tree} indent="1em" />}
    </li>
  );
}

export function Premises({
  of,
  tree,
  indent,
}: {
  of: Theorem;
  tree: TreeState;
  indent?: string;
}): ReactElement {
  const premises = of.premises.flatMap((name) => tree.theorems.get(name) ?? []);
  // Sort by each premise's first V, so that ticking a box does not move rows under the pointer.
  const [firstV] = useState(() => new Map<string, number>());
  premises.forEach(({ name, proof_lines }) => firstV.set(name, firstV.get(name) ?? proof_lines));
  premises.sort((a, b) => (firstV.get(b.name) ?? 0) - (firstV.get(a.name) ?? 0));
  return (
    <ul style={{ listStyle: "none", margin: 0, padding: 0, paddingLeft: indent ?? 0 }}>
      {premises.map((theorem) => (
        <PremiseRow key={theorem.name} theorem={theorem} tree={tree} />
      ))}
    </ul>
  );
}
