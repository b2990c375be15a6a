module

public import Interesting.Extract.Facts

/-!
Encodes facts for the Rust core. Numbers are little-endian, a list starts with its length, and a
constant is referred to by the hash of its name.
-/

open Lean Interesting.Compat

namespace Interesting.Extract.Wire

/-- The name of a module as a path, such as `Init/Data/List`. The core identifies modules so. -/
public def modulePath (module : Name) : String :=
  "/".intercalate (module.components.map (·.toString (escape := false)))

/-- Appends a 32-bit number. -/
public def number (out : ByteArray) (n : Nat) : ByteArray :=
  let n := n.toUInt32
  (((out.push n.toUInt8).push (n >>> 8).toUInt8).push (n >>> 16).toUInt8).push (n >>> 24).toUInt8

/-- Appends a 64-bit number. -/
public def word (out : ByteArray) (n : UInt64) : ByteArray :=
  number (number out n.toUInt32.toNat) (n >>> 32).toUInt32.toNat

/-- Appends the hash of a constant's name. -/
public def key (out : ByteArray) (name : Name) : ByteArray :=
  word out name.hash

/-- Appends a string: its length in bytes, and its UTF-8. -/
public def text (out : ByteArray) (s : String) : ByteArray :=
  number out s.utf8ByteSize ++ s.toUTF8

/-- Appends the number of `items`, and each of them. -/
@[specialize] public def list {α : Type} (item : ByteArray → α → ByteArray) (out : ByteArray)
    (items : Array α) : ByteArray :=
  items.foldl item (number out items.size)

/-- Appends a position as the language server counts: lines from 0, columns in UTF-16 units. -/
public def position (out : ByteArray) (line column : Nat) : ByteArray :=
  number (number out line) column

/-- Appends the start and the end of a source range. -/
def range (out : ByteArray) (r : DeclarationRange) : ByteArray :=
  position (position out (r.pos.line - 1) r.charUtf16) (r.endPos.line - 1) r.endCharUtf16

/-- Appends the facts about a constant. -/
def constant (out : ByteArray) (c : Constant) : ByteArray :=
  let kind := match c.kind with
    | .theorem => 0
    | .definition => 1
    | .generated => 2
  let flags := c.ranges?.isSome.toUInt8 ||| c.deprecated.toUInt8 <<< 1 |||
    c.restsOnSorry.toUInt8 <<< 2 ||| c.auxiliary.toUInt8 <<< 3 ||| c.isAxiom.toUInt8 <<< 4
  let out := ((text (key out c.name) c.name.toString).push kind).push flags
  let out := match c.ranges? with
    | some ranges => range (range out ranges.range) ranges.selectionRange
    | none => out
  list key (list key (key out c.head) c.mentions) c.uses

/-- Appends a translation by `to_additive` or `to_dual`. -/
def translation (out : ByteArray) (t : Translation) : ByteArray :=
  key (key (out.push t.dictionary) t.source) t.target

/-- Appends the facts about a module. -/
public def facts (out : ByteArray) (facts : Facts) : ByteArray :=
  list translation (list constant out facts.constants) facts.translations

end Interesting.Extract.Wire
