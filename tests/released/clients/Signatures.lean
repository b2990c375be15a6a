import Interesting

/-! Prints the options, and the types of the public API, as one JSON object. -/

open Lean Meta

def typeText (type : Expr) : MetaM Json :=
  withOptions (·.setBool `pp.fullNames true) do
    return toJson ((← ppExpr type).pretty (width := 1000))

/-- A function's parameters by position, so that one can be added at the end, and its result. -/
def signature (name : Name) : MetaM Json := do
  forallTelescope (← getConstInfo name).type fun parameters result => do
    let described ← parameters.toList.mapIdxM fun index parameter => do
      let decl ← parameter.fvarId!.getDecl
      return (toString index, json% {
        name: $(decl.userName), explicit: $(decl.binderInfo.isExplicit),
        type: $(← typeText decl.type) })
    return json% { parameters: $(Json.mkObj described), result: $(← typeText result) }

/-- The type of each field of a structure, inherited ones included. -/
def fields (name : Name) : MetaM Json :=
  withLocalDeclD `value (mkConst name) fun value => do
    let names := getStructureFieldsFlattened (← getEnv) name
    return Json.mkObj <| ← names.toList.mapM fun field => do
      return (field.toString, ← typeText (← inferType (← mkProjection value field)))

def options : MetaM Json := do
  let own := (← getOptionDeclsArray).filter (·.1.getRoot == `interesting)
  return Json.mkObj <| own.toList.map fun (name, decl) =>
    let type := match decl.defValue with
      | .ofString _ => "String" | .ofBool _ => "Bool" | .ofNat _ => "Nat" | _ => "other"
    (name.toString, json% { type: $type, default: $(toString decl.defValue) })

def each (describe : Name → MetaM Json) (names : List Name) : MetaM Json :=
  return Json.mkObj <| ← names.mapM fun name => return (name.toString, ← describe name)

run_meta
  let functions ← each signature
    [``Interesting.score, ``Interesting.scores, ``Interesting.scoreFile, ``Interesting.describe]
  let structures ← each fields
    [``Interesting.Score, ``Interesting.Description, ``Interesting.Marks]
  IO.println (json% { options: $(← options), functions: $functions, structures: $structures })
