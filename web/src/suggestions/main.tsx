// The widget of `#suggest_conjectures`: its panel, or the link `[apply]` in one of its messages.

import type { ReactElement } from "react";
import { type Selection, useInsert } from "./insert";
import { Panel } from "./panel";

function ApplyLink({ selection }: { selection: Selection }): ReactElement {
  const [insert, error] = useInsert();
  return (
    <>
      <span
        role="button"
        tabIndex={0}
        title="Put this into the file"
        className="link pointer dim font-code"
        style={{ color: "var(--vscode-textLink-foreground)" }}
        onClick={() => insert(selection)}
        onKeyDown={(event) => event.key === "Enter" && insert(selection)}
      >
        [apply]
      </span>
      {error !== undefined && (
        <span role="alert" className="error">
          {` ${error}`}
        </span>
      )}
    </>
  );
}

/** The link for a selection of findings, or the panel if it names none. */
export default function Suggestions({ selection }: { selection: Selection }): ReactElement {
  const { session, names } = selection;
  return names.length > 0 ? (
    <ApplyLink selection={selection} />
  ) : (
    <Panel key={session} session={session} />
  );
}
