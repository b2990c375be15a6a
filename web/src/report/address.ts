// The state of the report, which its URL keeps.

import { address } from "../shared/address";

export const { state, update, onChange } = address({
  theorem: "",
  search: "",
  area: "",
  kind: "all",
  sort: "",
  reversed: "",
  fold: "1",
});

export type State = ReturnType<typeof state>;
