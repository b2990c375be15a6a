import Lean

/-!
Measures declarations with Lean's own parser, as a check on the core's scanner. For each source file
named on the standard input, it prints one line of JSON per `theorem` and `instance`.

One environment serves all files. Only the commands that change how later ones parse are elaborated.
-/

open Lean Elab Parser

/-- The tokens of `stx`, in order. -/
partial def tokens (stx : Syntax) (found : Array Syntax.Range := #[]) : Array Syntax.Range :=
  match stx with
  | .node _ `choice args => tokens args[0]! found
  | .node _ _ args => args.foldl (fun found arg => tokens arg found) found
  | _ =>
    match stx.getInfo? with
    | some (.original _ start _ stop) => if start < stop then found.push ⟨start, stop⟩ else found
    | _ => found

/-- S: the tokens' characters, and one more for each gap between them that is not just a comment. -/
def statementLength (text : String) (tokens : Array Syntax.Range) : Nat := Id.run do
  let mut length := 0
  let mut last := tokens[0]!.start
  for { start, stop } in tokens do
    let gap := last.extract text start
    let isComment := gap.startsWith "/-" && gap.endsWith "-/"
    length := length + (start.extract text stop).length + (!gap.isEmpty && !isComment).toNat
    last := stop
  return length

/-- The lines that the tokens of a proof touch, without its opener and a `by` beside that. -/
def ownLines (map : FileMap) (proof : Array Syntax.Range) : Nat := Id.run do
  let line position := (map.toPosition position).line
  let mut proof := proof.toList
  let first := line proof.head!.start
  for skipped in [[":=", "where"], ["by"]] do
    if let { start, stop } :: rest := proof then
      if line start == first && start.extract map.source stop ∈ skipped then proof := rest
  let lines := proof.flatMap fun { start, stop } =>
    List.range' (line start) (line stop - line start + 1)
  return max 1 (Std.HashSet.ofList lines).size

/-- Prints the measures of the declarations in a command. -/
partial def report (file : String) (map : FileMap) (stx : Syntax) : IO Unit := do
  let print (kind : String) (name signature value : Syntax) : IO Unit := do
    let some name := (tokens name)[0]? | return
    if stx.hasMissing then return
    IO.println <| Json.compress <| json% {
      file: $file, line: $((map.toPosition name.start).line), kind: $kind,
      statement_length: $(statementLength map.source (tokens signature)),
      own_lines: $(ownLines map (tokens value)) }
  let afterName (id signature : Syntax) := mkNullNode #[id[1], signature]
  if stx.isOfKind ``Command.theorem then
    print "theorem" stx[1] (afterName stx[1] stx[2]) stx[3]
  else if stx.isOfKind ``Command.instance then
    let name := if stx[3].isNone then stx[1] else stx[3]
    print "instance" name (afterName stx[3][0] stx[4]) stx[5]
  else if !stx.isQuot then
    stx.getArgs.forM (report file map)

/-- Whether a command can change how later ones parse, beyond what the environment has already. -/
def shapesParsing (stx : Syntax) : Bool :=
  stx.getKind ∈ [``Command.open, ``Command.namespace, ``Command.section, ``Command.end] ||
    stx.getKind ∈ [``Command.notation, ``Command.mixfix, ``Command.macro, ``Command.syntax] &&
      (stx.find? (·.isOfKind ``Term.local)).isSome

/-- Prints the measures of the declarations in `file`. -/
def parseFile (env : Environment) (file : String) : IO Unit := do
  let input := mkInputContext (← IO.FS.readFile file) file
  let mut (_, position, _) ← parseHeader input
  let mut state := Command.mkState env
  repeat
    let { opts, currNamespace, openDecls, .. } := state.scopes.head!
    let context := { env := state.env, options := opts, currNamespace, openDecls }
    let (stx, next, errors) := parseCommand input context position {}
    position := next
    if isTerminalCommand stx then break
    if shapesParsing stx then
      let context := { fileName := file, fileMap := input.fileMap, snap? := none, cancelTk? := none }
      if let .ok (_, next) ← ((Command.elabCommand stx).run context |>.run state).toBaseIO then
        state := next
    else if !errors.hasErrors then
      report file input.fileMap stx

/-- Takes the modules whose syntax the files use. -/
def main (modules : List String) : IO Unit := do
  unsafe enableInitializersExecution
  let env ← importModules (modules.map ({ module := ·.toName })).toArray {} (loadExts := true)
  for file in ← (← IO.getStdin).lines do
    parseFile env file
