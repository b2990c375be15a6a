module

public meta import Interesting.Compat.Declarations
public meta import Interesting.Compat.Modules
public meta import Interesting.Prove.Axioms
public meta import Lean.Elab.Command

/-! Describes the open file to the worker that searches in it. `Worker.Source` is the other end. -/

open Lean Elab Command

meta section

namespace Interesting.Editor

/--
The options that the file was opened with, as far as they can be told: those that hold now, less
those that the file sets itself.
-/
def initialOptions (options : Options) (text : String) : Array (Name × Json) := Id.run do
  let set :=
    (text.splitOn "set_option ").tail.map fun rest => (rest.takeWhile (!·.isWhitespace)).copy
  let mut initial := #[]
  for (name, value) in options do
    if set.contains name.toString then continue
    match value with
    | .ofBool value => initial := initial.push (name, toJson value)
    | .ofNat value => initial := initial.push (name, toJson value)
    | .ofString value => initial := initial.push (name, toJson value)
    | _ => pure ()
  return initial

/-- The open file, for a worker that is to run at the current command. This waits for the proofs. -/
public def workerSource : CommandElabM Json := do
  let (env, { fileMap, cmdPos, .. }) := (← getEnv, ← read)
  let untrusted ← liftCoreM Prove.untrustedConstants
  let places (areTrusted : Bool) := (Compat.localConstants env).filterMap fun info => do
    guard (untrusted.contains info.name != areTrusted)
    return (fileMap.ofPosition (← Compat.declarationStart? env info.name)).byteIdx
  return json% {
    text: $fileMap.source, "module": $env.mainModule,
    options: $(initialOptions (← getOptions) fileMap.source),
    elaborated: { position: $cmdPos.byteIdx, trusted: $(places true), untrusted: $(places false) } }

end Interesting.Editor
