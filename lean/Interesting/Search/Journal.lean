module

/-!
Lets a search get past a step that crashes Lean. Each step that may do so is written to a journal
before it starts. After a crash, the Rust core reads there which step it was, and repeats the search
in a new process, without that step.
-/

public section

namespace Interesting.Search

/-- Where a search records its steps, and which it leaves out. -/
structure Journal where
  /-- The file that gets a line `+step` when a step starts, and `-step` when it ends. -/
  file? : Option IO.FS.Handle
  /-- The steps that have crashed an earlier run. -/
  skipped : Array String

/-- Runs `x` as the step called `step`. Gives `none` if that is skipped. -/
def Journal.run? {m : Type → Type} [Monad m] [MonadLiftT IO m] [MonadFinally m] {α : Type}
    (journal : Journal) (step : String) (x : m α) : m (Option α) := do
  if journal.skipped.contains step then return none
  let write (mark : String) : IO Unit := journal.file?.forM fun file => do
    file.putStr s!"{mark}{step}\n"
    file.flush
  write "+"
  try some <$> x finally write "-"

end Interesting.Search
