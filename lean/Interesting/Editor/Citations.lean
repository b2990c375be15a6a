module

public meta import Interesting.Extract.Wire
public meta import Lean.Elab.Command
public meta import Lean.Server.References

/-!
What the open file's theorems cite. Internal.

The file has no `.ilean` yet, and a command cannot see the info trees of those before it, so a
linter keeps them. It looks at nothing until a command asks.
-/

open Lean Elab Command Interesting.Extract

meta section

namespace Interesting.Citations

/-- The uses of constants in some commands. -/
public structure Found where
  /-- How many there are. -/
  count : Nat := 0
  /-- Each one's position and name, encoded. -/
  encoded : ByteArray := .empty
  /-- The modules that declare the constants. -/
  modules : Std.HashSet String := {}

/-- One elaboration of one command. -/
structure Entry where
  stx : Syntax
  /-- The very object that was `stx` before an edit. -/
  replaces? : Option Syntax
  range : Syntax.Range
  /-- The environment after it. -/
  env : Environment
  /-- It is set by an edit above the command. -/
  cancelTk? : Option IO.CancelToken
  /-- There is nothing to find if Lean kept no info trees. -/
  found? : Option (Thunk Found)

initialize entries : IO.Ref (Array Entry) ← IO.mkRef #[]

/-- How many elaborations are kept, each with its info trees. -/
public def kept : BaseIO Nat :=
  return (← entries.get).size

def find (text : FileMap) (trees : Array InfoTree) : Found :=
  (Server.findModuleRefs text trees (localVars := false)).foldl (init := {}) fun
    | found, .const module name, { usages, .. } => {
      count := found.count + usages.size
      encoded := usages.foldl (init := found.encoded) fun out { range := { start, .. }, .. } =>
        Wire.text (Wire.position out start.line start.character) name
      modules := found.modules.insert module }
    | found, _, _ => found

/-- Lean cancels the commands below an edit, but the edited one is only replaced. -/
unsafe def dropObsolete : BaseIO Unit := do
  let all ← entries.get
  let replaced := Std.HashSet.ofArray <| all.filterMap (·.replaces?.map ptrAddrUnsafe)
  let obsolete ← all.filterM fun entry =>
    return replaced.contains (ptrAddrUnsafe entry.stx) ||
      (← entry.cancelTk?.elim (pure false) (·.isSet))
  -- Other threads may have added entries meanwhile.
  let addresses := Std.HashSet.ofArray (obsolete.map ptrAddrUnsafe)
  entries.modify (·.filter fun entry => !addresses.contains (ptrAddrUnsafe entry))
  Runtime.hold obsolete

def linter : Linter where
  run stx := do
    let some range := stx.getRange? | return
    let { fileMap, cancelTk?, snap?, .. } ← read
    let { env, infoState := { enabled, trees, .. }, .. } ← get
    let found? := if enabled then some (.mk fun _ => find fileMap trees.toArray) else none
    let replaces? := (snap? >>= (·.old?)).map (·.stx)
    entries.modify (·.push { stx, replaces?, range, env, cancelTk?, found? })
    if replaces?.isSome then unsafe dropObsolete

initialize addLinter linter

/--
Whether `entry` is the elaboration that made this very theorem. A name and a position would also fit
what the same lines held before an edit, but each elaboration makes its own object for the ranges.
-/
def Entry.made (entry : Entry) (name : Name) (ranges : DeclarationRanges) : Bool :=
  let stored := declRangeExt.toPersistentEnvExtension.getState (asyncMode := .sync) entry.env
  (stored.find? name).any fun stored => unsafe ptrEq stored ranges

/-- How many milliseconds the linters get, once the proofs are done. -/
def timeout : Nat := 60000

/-- The entries so far by the line on which they start. -/
def byLine (text : FileMap) : BaseIO (Std.TreeMap Nat (List Entry)) :=
  return (← entries.get).foldl (init := {}) fun lines entry =>
    lines.alter (text.toPosition entry.range.start).line (entry :: ·.getD [])

/-- The entry that made a theorem, among those that start on `line` or nearest above it. -/
partial def maker? (lines : Std.TreeMap Nat (List Entry)) (line : Nat) (position : String.Pos.Raw)
    (name : Name) (ranges : DeclarationRanges) : BaseIO (Option Entry) := do
  let some (line, candidates) := lines.getEntryLE? line | return none
  for entry in candidates do
    if entry.range.contains position && (← IO.hasFinished entry.env.checked) then
      if entry.made name ranges then return entry
  maker? lines (line - 1) position name ranges

/--
The citations in the commands that made `theorems`, all of which must stand before `current`. It
calls `waiting` between commands, with whether it has to wait for a linter.
-/
public def collect (text : FileMap) (current : String.Pos.Raw)
    (theorems : Array (Name × DeclarationRanges)) (waiting : Bool → IO Unit) : IO Found := do
  let placed := theorems.map fun (name, ranges) => (text.ofPosition ranges.range.pos, name, ranges)
  let deadline := (← IO.monoMsNow) + timeout
  let mut all : Found := {}
  let mut covered : String.Pos.Raw := 0
  let mut lines ← byLine text
  for (position, name, ranges) in placed.qsort (·.1 < ·.1) do
    let unknown (reason : String) := IO.userError s!"cannot tell what `{privateToUserName name}` \
      cites: {reason}. Use `set_option interesting.premises \"term\"`."
    if current ≤ position then throw (unknown "it is part of this very command")
    while covered ≤ position do
      let entry? ← maker? lines ranges.range.pos.line position name ranges
      waiting entry?.isNone
      match entry? with
      | some { found? := some found, range, .. } =>
        let { count, encoded, modules } := found.get
        all := ⟨all.count + count, all.encoded ++ encoded, all.modules.insertMany modules⟩
        covered := range.stop
      | some _ => throw (unknown "Lean keeps no info trees here")
      | none =>
        if (← IO.monoMsNow) > deadline then throw (unknown "Lean's linters did not run on it")
        lines ← byLine text
  return all

end Interesting.Citations
