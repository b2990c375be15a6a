module

public import Interesting.Compat.References
import Interesting.Extract.Wire

/-! Encodes what the commands of a file that is not built cite. -/

namespace Interesting.Extract

/-- The uses of constants in some commands. -/
public structure Uses where
  /-- The number of uses. -/
  count : Nat := 0
  /-- The position and the name of each use, encoded for the Rust core. -/
  encoded : ByteArray := .empty
  /-- The modules that declare the constants. -/
  modules : Std.HashSet String := {}

/-- The uses in `references`. -/
public def Uses.of (references : Array Compat.Reference) : Uses :=
  references.foldl (init := {}) fun uses { name, moduleName, positions } => {
    count := uses.count + positions.size
    encoded := positions.foldl (init := uses.encoded) fun out { line, character } =>
      Wire.text (Wire.position out line character) name
    modules := uses.modules.insert moduleName }

/--
A file's encoded `facts`, followed by its `uses` and its `source`, as the Rust core reads them.
-/
public def encodeFile (facts : ByteArray) (uses : Uses) (source : String) : ByteArray :=
  Wire.text (Wire.number facts uses.count ++ uses.encoded) source

end Interesting.Extract
