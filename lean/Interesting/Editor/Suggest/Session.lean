module

public meta import Interesting.Editor.Suggest.Insertion

/-!
A search that outlives one elaboration of its command. Inserting a finding makes Lean elaborate the
command again, and the command then takes up the same search, whether or not that has ended.
-/

open Lean

meta section

namespace Interesting.Editor

/-- The part of a session that changes. -/
public structure Session.State where
  /-- The text that the search started from, and what it has offered. -/
  origin : Origin
  /-- What the search has found. -/
  listing? : Option Listing := none
  /-- What the Rust core is doing, if that is worth telling. -/
  stage : String := ""
  /-- When the search started, by `IO.monoMsNow`, and its task. -/
  running? : Option (Nat × Task (Except IO.Error Unit)) := none
  /-- How many elaborations of the command wait for the search. -/
  waiting : Nat := 0
  /-- Until when the search goes on while none waits, by `IO.monoMsNow`. -/
  keptUntil : Nat := 0

/-- One search of `#suggest_conjectures`. -/
public structure Session where
  /-- The number by which the infoview refers to the session. -/
  id : Nat
  /-- What was asked, with the options. -/
  question : Json
  /-- How far the search has got. -/
  state : IO.Ref Session.State

/-- The latest sessions of this file, the newest first. -/
initialize sessions : IO.Ref (List Session) ← IO.mkRef []

/-- How many sessions are kept. -/
def maxSessions : Nat := 32

/-- For how many milliseconds after an edit a search goes on, in case its command comes back. -/
def editMillis : Nat := 500

/-- For how many milliseconds a search goes on while Lean checks the proofs that were inserted. -/
def checkingMillis : Nat := 30000

/-- The session with the number `id`. -/
public def Session.find? (id : Nat) : BaseIO (Option Session) :=
  return (← sessions.get).find? (·.id == id)

/-- Lets the search of `session` go on for at least `millis`, although no command waits for it. -/
def Session.keep (session : Session) (millis : Nat) : BaseIO Unit := do
  let time := (← IO.monoMsNow) + millis
  session.state.modify fun state => { state with keptUntil := max state.keptUntil time }

/-- Whether the search of `session` has ended, with its result or with an error. -/
public def Session.hasEnded (session : Session) : BaseIO Bool := do
  (← session.state.get).running?.elim (pure false) (IO.hasFinished ·.2)

/-- Whether the search of `session` has ended with an error, or was cancelled. -/
def Session.hasFailed (session : Session) : BaseIO Bool :=
  session.hasEnded <&&> return (← session.state.get).running?.any (!·.2.get.isOk)

/--
The session for the command at `range` of `text`: an earlier one whose findings still hold there, or
else a new one. A new one stops the searches that no command waits for.
-/
public def Session.resume (question : Json) (text : FileMap) (range : Lean.Syntax.Range) :
    BaseIO Session := do
  let fits (session : Session) : BaseIO Bool := do
    let { origin, listing?, .. } ← session.state.get
    let some layout := if session.question == question then origin.layout? text else none
      | return false
    let names := listing?.elim #[] (·.report.findings.map (·.name))
    pure (text.source.utf8ByteSize - layout.rest.utf8ByteSize == range.start.byteIdx &&
      (layout.clash? names).isNone) <&&> not <$> session.hasFailed
  if let some session ← (← sessions.get).findM? fits then
    session.keep checkingMillis
    return session
  for other in ← sessions.get do other.state.modify ({ · with keptUntil := 0 })
  let extract := String.Pos.Raw.extract text.source
  let origin := { above := extract 0 range.start, command := extract range.start range.stop }
  -- The clock keeps a link from an earlier process of this file from finding a new session.
  let id := (← IO.monoNanosNow) / 1000
  let session := { id, question, state := ← IO.mkRef { origin } }
  sessions.modify fun all => session :: all.take maxSessions
  return session

/-- What a search tells its session, and learns from it. -/
public structure Session.Channel where
  /-- Whether no command wants the result any more. -/
  isCancelled : BaseIO Bool
  /-- Takes what the Rust core is doing. -/
  setStage : String → BaseIO Unit
  /-- Takes a `Listing`, as JSON. -/
  setListing : Json → IO Unit

/-- The channel to `session`. -/
def Session.channel (session : Session) : Session.Channel where
  isCancelled := do
    let { waiting, keptUntil, .. } ← session.state.get
    return waiting == 0 && (← IO.monoMsNow) > keptUntil
  setStage stage := session.state.modify ({ · with stage })
  setListing json := do
    let listing : Listing ← IO.ofExcept (fromJson? json)
    let origin := (← session.state.get).origin.offering listing.report
    session.state.modify ({ · with listing? := listing, origin })

/-- For how many milliseconds `Session.await` sleeps between two looks at the search. -/
def pollMillis : UInt32 := 20

/--
Waits for the search of `session`, and first starts it with `search` unless it runs or has ended
well. `onPoll` is called repeatedly, and can end the wait by throwing.
-/
public def Session.await (session : Session) (search : Session.Channel → IO Unit)
    (onPoll : Session.State → IO Unit) : IO Unit := do
  session.state.modify fun state => { state with waiting := state.waiting + 1, keptUntil := 0 }
  try
    if ← pure (← session.state.get).running?.isNone <||> session.hasFailed then
      let running := (← IO.monoMsNow, ← IO.asTask (search session.channel) .dedicated)
      session.state.modify ({ · with running? := running })
    while ← not <$> session.hasEnded do
      onPoll (← session.state.get)
      IO.sleep pollMillis
    (← session.state.get).running?.forM (IO.ofExcept ·.2.get)
  finally
    session.keep editMillis
    session.state.modify fun state => { state with waiting := state.waiting - 1 }

/-- The edits that add the findings called `names` to `text`, or why there are none. -/
public def Session.State.edits (state : Session.State) (text : FileMap) (names : Array String) :
    Except String (Array Lsp.TextEdit) := do
  let (some layout, some { report, .. }) := (state.origin.layout? text, state.listing?)
    | throw "The file has changed since this search. Put the cursor on the command for a new list."
  layout.edits report <| ← names.mapM fun name =>
    (report.findings.find? (·.name == name)).elim (throw s!"`{name}` has been dropped since.") pure

end Interesting.Editor
