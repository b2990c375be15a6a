module

public meta import Interesting.Compat.Declarations
public meta import Interesting.Compat.Modules
public meta import Interesting.Compat.Snapshots
public meta import Interesting.Extract.Uses

/-!
Finds what the open file's theorems cite.

The file has no `.ilean` yet, and a command cannot see the info trees of earlier commands, so a
linter keeps them. The trees are not read until a command asks for citations.
-/

open Lean Elab Command Interesting.Extract

meta section

namespace Interesting.Editor.Citations

/-- One elaboration of one command. -/
structure Entry where
  /-- The command. -/
  stx : Syntax
  /-- The syntax object that stood for the command before the user edited it. -/
  replaces? : Option Syntax
  /-- The command's source range. -/
  range : Syntax.Range
  /-- The environment after the command. -/
  env : Environment
  /-- The token that an edit above the command sets. -/
  cancelTk? : Option IO.CancelToken
  /-- The uses in the command, computed on demand, or `none` if Lean kept no info trees. -/
  uses? : Option (Thunk Uses)

/-- The elaborations that the linter has seen, and that no edit has made obsolete. -/
initialize entries : IO.Ref (Array Entry) ← IO.mkRef #[]

/-- How many elaborations are kept, each with its info trees. -/
public def entryCount : BaseIO Nat :=
  return (← entries.get).size

/-- Drops the entries of edited commands, and of the commands that an edit above has cancelled. -/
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

/-- The linter that records an entry for each command. It reports nothing. -/
def linter : Linter where
  run stx := do
    let some range := stx.getRange? | return
    let { fileMap, cancelTk?, .. } ← read
    let { env, infoState := { enabled, trees, .. }, .. } ← get
    let uses? :=
      if enabled then some (.mk fun _ => .of (Compat.references fileMap trees.toArray)) else none
    let replaces? ← Compat.replacedSyntax?
    entries.modify (·.push { stx, replaces?, range, env, cancelTk?, uses? })
    if replaces?.isSome then unsafe dropObsolete

initialize addLinter linter

/-- How many milliseconds to wait for the linter, once the proofs are done. -/
def timeoutMillis : Nat := 60000

/-- The entries so far, by the line on which their command starts. -/
def byLine (text : FileMap) : BaseIO (Std.TreeMap Nat (List Entry)) :=
  return (← entries.get).foldl (init := {}) fun lines entry =>
    lines.alter (text.toPosition entry.range.start).line (entry :: ·.getD [])

/--
The entry of the very elaboration that declared the theorem `name`, searching upwards from `line`. A
name and a position alone would also fit what the same lines held before an edit.
-/
partial def declaringEntry? (lines : Std.TreeMap Nat (List Entry)) (line : Nat)
    (position : String.Pos.Raw) (name : Name) (ranges : DeclarationRanges) :
    BaseIO (Option Entry) := do
  let some (line, candidates) := lines.getEntryLE? line | return none
  for entry in candidates do
    if entry.range.contains position && (← IO.hasFinished (Compat.kernelTask entry.env)) then
      if Compat.storesSameRanges entry.env name ranges then return entry
  declaringEntry? lines (line - 1) position name ranges

/--
The uses of constants in the commands that declared `theorems`, all of which must stand before
`current`. `waiting` is called between commands, with whether the linter has yet to run.
-/
public def collect (text : FileMap) (current : String.Pos.Raw)
    (theorems : Array (Name × DeclarationRanges)) (waiting : Bool → IO Unit) : IO Uses := do
  let placed := theorems.map fun (name, ranges) => (text.ofPosition ranges.range.pos, name, ranges)
  let deadline := (← IO.monoMsNow) + timeoutMillis
  let mut all : Uses := {}
  let mut covered : String.Pos.Raw := 0
  let mut lines ← byLine text
  for (position, name, ranges) in placed.qsort (·.1 < ·.1) do
    let unknown (reason : String) := IO.userError s!"cannot tell what `{privateToUserName name}` \
      cites: {reason}. Use `set_option interesting.premises \"term\"`."
    if current ≤ position then throw (unknown "it is part of this very command")
    while covered ≤ position do
      let entry? ← declaringEntry? lines ranges.range.pos.line position name ranges
      waiting entry?.isNone
      match entry? with
      | some { uses? := some uses, range, .. } =>
        let { count, encoded, modules } := uses.get
        all := { count := all.count + count, encoded := all.encoded ++ encoded,
                 modules := all.modules.insertMany modules }
        covered := range.stop
      | some _ => throw (unknown "Lean keeps no info trees here")
      | none =>
        if (← IO.monoMsNow) > deadline then throw (unknown "Lean's linters did not run on it")
        lines ← byLine text
  return all

end Interesting.Editor.Citations
