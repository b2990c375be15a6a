// Inserts findings of `#suggest_conjectures`. Lean works out the edit from the file's current text.

import { type EditorApi, EditorContext, mapRpcError, useRpcSession } from "@leanprover/infoview";
import { useContext, useState } from "react";
import { shared } from "./shared";

/** Some findings of one search. */
export interface Selection {
  session: number;
  names: string[];
}

type Reply = { edit: Parameters<EditorApi["applyEdit"]>[0] } | { error: string };

/** A function that inserts a selection and tells whether it has, and why its last call has not. */
export function useInsert(): [(selection: Selection) => Promise<boolean>, string | undefined] {
  const [rpc, editor] = [useRpcSession(), useContext(EditorContext)];
  const [error, setError] = useState<string>();
  const attempt = async (selection: Selection): Promise<string | undefined> => {
    const reply = await rpc.call<Selection, Reply>("Interesting.Widget.insertion", selection);
    if ("error" in reply) return reply.error;
    await editor.api.applyEdit(reply.edit);
    return undefined;
  };
  const insert = async (selection: Selection): Promise<boolean> => {
    const done = shared.insertion
      .then(() => attempt(selection))
      .catch((e) => mapRpcError(e).message);
    shared.insertion = done;
    const failure = await done;
    setError(failure);
    return failure === undefined;
  };
  return [insert, error];
}
