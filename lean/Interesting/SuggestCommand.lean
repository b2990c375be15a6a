module

public meta import Interesting.Command
public meta import Interesting.Suggestions
public meta import Lean.Server.CodeActions.Attr

/-! The command `#suggest_conjectures`. -/

open Lean Elab Command Interesting.Suggest

meta section

namespace Interesting

/--
`#suggest_conjectures f g` lists laws about the definitions `f` and `g` that are new, that hold in
tests, and that no simple tactic closes, and proves those that automation can. Each can be inserted
as a theorem. Given a theorem, it varies that one too. Given nothing, it takes this file's definitions.

Only `proved` means that the kernel has accepted a proof: a `tested` law can still be false. See the
options `interesting.seconds`, `interesting.top` and `interesting.seed`.
-/
syntax (name := suggestConjectures) withPosition("#suggest_conjectures" (ppSpace colGt ident)*) : command

/-- The rows so far. They come later than the command's info tree, which holds this. -/
structure Pending where
  rows : IO.Ref (Array Row)
  deriving TypeName

/-- After how many milliseconds the first rows are shown, and how many. -/
def firstTime : Nat := 1400
def firstRows : Nat := 3

/-- Whether a search is under way in this process. -/
initialize isSearching : IO.Ref Bool ← IO.mkRef false

/-- Runs `search` when no other runs, unless it is cancelled first. Side by side, none would get far in its time. -/
def inTurn (search : CommandElabM Unit) : CommandElabM Unit := do
  while ← isSearching.swap true do offThread (IO.sleep 50)
  try search finally isSearching.set false

def suggest (names : Array Name) (place : Lsp.Position) (pending : Pending)
    (notice? : Option (MessageData → BaseIO Unit)) (progress : String → BaseIO Unit) : CommandElabM Unit := do
  let (options, start) := (← getOptions, ← IO.monoMsNow)
  let background ← askFor fromJson? (.background names) #[] progress
  let request : Request :=
    { background, named := !names.isEmpty, seconds := interesting.seconds.get options, seed := interesting.seed.get options }
  let job ← Job.start request (interesting.tests.get options) (standalone := false)
  let answer (outcome : Outcome) (top : Nat) (isFinal : Bool) : CommandElabM MessageData := do
    let ranking ← askFor Ranking.read (← Question.about (.findings outcome.findings top)) #[] progress
    let rows := ranking.rows outcome place
    pending.rows.set rows
    return ranking.message outcome rows isFinal
  let cancelTk? := (← read).cancelTk?
  let wait (isEnough : BaseIO Bool) : CommandElabM (Option Outcome) := offThread do
    repeat
      if let some outcome ← job.poll then return some outcome
      if ← cancelTk?.elim (pure false) (·.isSet) <||> isEnough then break
    return none
  try
    if let some notice := notice? then
      let isDue := return (← IO.monoMsNow) ≥ start + firstTime && !(← job.outcome.get).listed.isEmpty
      if (← wait isDue).isNone then
        let outcome ← job.outcome.get
        -- The plainest few, since ranking all would take as long again.
        let isShown (conjecture : Conjecture) := (outcome.listed.take firstRows).any (·.name == conjecture.name)
        let conjectures := outcome.conjectures.map fun conjecture => { conjecture with isListed := isShown conjecture }
        notice (← addMessageContext (← answer { outcome with conjectures } firstRows false))
    if let some outcome ← wait (pure false) then
      logInfo (← answer outcome (interesting.top.get options) true)
  finally
    job.token.set

/-- Runs `#suggest_conjectures`. -/
@[command_elab suggestConjectures, incremental] public def elabSuggestConjectures : CommandElab := fun stx => do
  let names ← stx[1].getArgs.mapM resolve
  let place := (← getFileMap).utf8PosToLspPos (← read).cmdPos
  let pending : Pending := ⟨← IO.mkRef #[]⟩
  pushInfoLeaf (.ofCustomInfo { stx, value := .mk pending })
  withRef stx[0] do
    let notice? ← if ← isWatched then some <$> mkNotice else pure none
    inBackground (inTurn ∘ suggest names place pending notice?)

/-- Offers each row in the editor's menu of code actions. -/
@[command_code_action suggestConjectures] public def suggestActions : CodeAction.CommandCodeAction :=
  fun _ _ _ tree => do
    let .node _ children := tree | return #[]
    let read : InfoTree → Option Pending := fun
      | .node (.ofCustomInfo info) _ => info.value.get? Pending
      | _ => none
    let some pending := children.toList.findSome? read | return #[]
    let document := (← Server.RequestM.readDoc).versionedIdentifier
    return (← pending.rows.get).map fun row => { eager := {
      title := s!"Try this: theorem {row.name} ({row.heading})"
      kind? := "quickfix"
      edit? := Lsp.WorkspaceEdit.ofTextEdit document row.edit } }

end Interesting
