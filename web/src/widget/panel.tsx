// The infoview's panel for `#interesting foo`. The Rust core computes every number in it.

import { type PanelWidgetProps, mapRpcError, useRpcSession } from "@leanprover/infoview";
import { type ReactElement, useEffect, useState } from "react";
import { count, counted, score } from "../format";
import { type Answer, type View, displayName } from "./answer";
import { Distribution } from "./distribution";
import { type TreeState, Name, Premises } from "./tree";

type Props = PanelWidgetProps & { view: View };

/** The ticks of each panel, by its key. They stay while the cursor is elsewhere. */
const keptTicks = new Map<string, string[]>();

const keyOf = ({ pos, view }: Props): string => JSON.stringify([pos.uri, view.root, view.given]);

function Panel(props: Props): ReactElement | null {
  const { pos, view } = props;
  const session = useRpcSession();
  // Undefined until the user ticks a box. Until then, the command's own `given` applies.
  const [ticked, setTicked] = useState(keptTicks.get(keyOf(props)));
  const [unfolded, setUnfolded] = useState<string[]>([]);
  const [answer, setAnswer] = useState<Answer>();
  const [error, setError] = useState<string>();
  const [isWaiting, setWaiting] = useState(true);
  useEffect(() => {
    let isCurrent = true;
    const receive = (reply: Answer | { error: string }): void => {
      if (!isCurrent) return;
      setWaiting(false);
      setError("error" in reply ? reply.error : undefined);
      if (!("error" in reply)) setAnswer(reply);
    };
    setWaiting(true);
    session
      .call<View, Answer>("Interesting.Widget.scores", {
        ...view,
        given: ticked ?? view.given,
        unfolded,
      })
      .then(receive, (failure) => receive({ error: mapRpcError(failure).message }));
    return () => void (isCurrent = false);
  }, [session, view, ticked, unfolded]);

  // For a definition, or if the first request fails, the command's message says all there is.
  const root = answer?.theorems[0];
  if (!answer || !root) return null;
  const given = ticked ?? answer.given;
  const tree: TreeState = {
    uri: pos.uri,
    theorems: new Map(answer.theorems.map((theorem) => [theorem.name, theorem])),
    given: new Set(given),
    total: root.proof_lines,
    toggle: (name) => {
      const next = given.includes(name) ? given.filter((g) => g !== name) : [...given, name];
      keptTicks.set(keyOf(props), next);
      setTicked(next);
    },
    unfold: (name) => setUnfolded(unfolded.includes(name) ? unfolded : [...unfolded, name]),
  };
  return (
    <details open data-interesting aria-busy={isWaiting}>
      <summary className="mv2 pointer">Interestingness</summary>
      <div className="ml1" style={{ maxWidth: "46em" }}>
        <Name theorem={root} uri={pos.uri} />
        {given.length > 0 && ` given ${given.map(displayName).join(", ")}`}
        {error !== undefined ? (
          <p className="error">interesting: {error}</p>
        ) : (
          <div style={{ opacity: isWaiting ? 0.5 : 1, transition: "opacity 0s 0.15s" }}>
            <p role="status" className="mv1">
              <b>I = {score(root.interestingness)}</b> · V = {count(root.proof_lines)} (
              {count(root.own_lines)} own) · L = {count(root.description_length)} · significance{" "}
              {score(root.significance)}
            </p>
            <Distribution bins={answer.histogram} value={root.interestingness} />
            <p className="mv1" style={{ opacity: 0.75 }}>
              Above {(Math.floor(root.percentile * 10) / 10).toFixed(1)}% of the{" "}
              {counted(answer.population, "theorem")} in this file and its imports
              {given.length > 0 && ", which are given nothing"}.{" "}
              {root.premises.length > 0
                ? "Tick a premise to take it as given."
                : "It cites no theorem."}
            </p>
          </div>
        )}
        <Premises of={root} tree={tree} />
      </div>
    </details>
  );
}

/** The panel. Its key gives each theorem a state of its own. */
export default function KeyedPanel(props: Props): ReactElement {
  return <Panel key={keyOf(props)} {...props} />;
}
