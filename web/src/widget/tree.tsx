// The premises of a theorem, each of which unfolds into its own.

import { EditorContext } from "@leanprover/infoview";
import { type CSSProperties, type ReactElement, useContext, useState } from "react";
import { count } from "../format";
import { type Theorem, shown } from "./answer";
import { ACCENT } from "./distribution";

/** What all the rows share. */
export interface Forest {
  /** The open file. */
  uri: string;
  theorems: Map<string, Theorem>;
  given: Set<string>;
  /** The V of the root. */
  total: number;
  toggle: (name: string) => void;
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
        shown(theorem.name)
      ) : (
        <a
          className="link pointer"
          style={{ color: ACCENT }}
          role="link"
          tabIndex={0}
          onClick={() => reveal(file)}
          onKeyDown={(event) => event.key === "Enter" && reveal(file)}
        >
          {shown(theorem.name)}
        </a>
      )}
      {marks}
    </span>
  );
}

function Row({ theorem, forest }: { theorem: Theorem; forest: Forest }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const { name, premises, proof_lines, own_lines } = theorem;
  const isGiven = forest.given.has(name);
  const share = Math.min(100, (100 * proof_lines) / (forest.total || 1));
  const flip = (): void => {
    forest.unfold(name);
    setOpen(!isOpen);
  };
  return (
    <li>
      <div style={ROW}>
        <button
          style={{ ...ARROW, visibility: premises.length > 0 ? "visible" : "hidden" }}
          onClick={flip}
          aria-expanded={isOpen}
          aria-label={`Premises of ${shown(name)}`}
        >
          {isOpen ? "▾" : "▸"}
        </button>
        <input
          type="checkbox"
          checked={isGiven}
          onChange={() => forest.toggle(name)}
          aria-label={`Take ${shown(name)} as given`}
        />
        <Name theorem={theorem} uri={forest.uri} />
        <span style={{ marginLeft: "auto", whiteSpace: "nowrap", opacity: 0.75 }}>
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
      </div>
      {isOpen && <Premises of={theorem} forest={forest} indent="1em" />}
    </li>
  );
}

export function Premises({
  of,
  forest,
  indent,
}: {
  of: Theorem;
  forest: Forest;
  indent?: string;
}): ReactElement {
  const premises = of.premises.flatMap((name) => forest.theorems.get(name) ?? []);
  // Rows stay where they first were, so that a tick moves nothing from under the pointer.
  const [first] = useState(() => new Map<string, number>());
  premises.forEach(({ name, proof_lines }) => first.set(name, first.get(name) ?? proof_lines));
  premises.sort((a, b) => (first.get(b.name) ?? 0) - (first.get(a.name) ?? 0));
  return (
    <ul style={{ listStyle: "none", margin: 0, padding: 0, paddingLeft: indent ?? 0 }}>
      {premises.map((theorem) => (
        <Row key={theorem.name} theorem={theorem} forest={forest} />
      ))}
    </ul>
  );
}
