module

/-! A seeded stream of random numbers. -/

public section

namespace Interesting.Test

/-- A computation that draws from a seeded stream of random numbers. -/
abbrev RandomM := StateM UInt64

/-- Mixes the bits of `state`. It mixes twice, since one round leaves neighbouring states alike. -/
def scramble (state : UInt64) : Nat :=
  (mixHash (mixHash 7 state) (mixHash state 11) >>> 16).toNat

/-- A random number below `bound`, which must be positive. -/
def randomBelow (bound : Nat) : RandomM Nat :=
  modifyGet fun state => (scramble state % bound, state + 1)

/-- `true` with the probability `1 / n`. -/
def oneIn (n : Nat) : RandomM Bool :=
  return (← randomBelow n) == 0

/-- A random element of `choices`, which must not be empty. -/
def pick {α : Type} [Inhabited α] {m : Type → Type} [Monad m] [MonadLiftT RandomM m]
    (choices : Array α) : m α :=
  return choices[← randomBelow choices.size]!

/-- A random element of `choices`. Fails if there is none. -/
def pickOrFail {α : Type} (choices : Array α) : OptionT RandomM α :=
  OptionT.mk do return choices[← randomBelow choices.size]?

end Interesting.Test
