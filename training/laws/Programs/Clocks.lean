namespace Clocks

structure Time where
  hours : Nat
  minutes : Nat

def toMinutes (t : Time) : Nat := 60 * t.hours + t.minutes

def ofMinutes (n : Nat) : Time := ⟨n / 60, n % 60⟩

def Valid (t : Time) : Prop := t.minutes < 60

def later (t : Time) (n : Nat) : Time := ofMinutes (toMinutes t + n)

def tick (t : Time) : Time :=
  if t.minutes = 59 then ⟨t.hours + 1, 0⟩ else ⟨t.hours, t.minutes + 1⟩

def isLeap (year : Nat) : Bool := year % 4 = 0 && (year % 100 ≠ 0 || year % 400 = 0)

theorem law1 : ∀ n, toMinutes (ofMinutes n) = n := by
  intro n
  simp [Clocks.toMinutes, Clocks.ofMinutes] <;> omega

theorem law2 : ∀ n, Valid (ofMinutes n) := by
  intro n
  simp [Clocks.Valid, Clocks.ofMinutes] <;> omega

theorem law3 : ∀ t, Valid t → ofMinutes (toMinutes t) = t := by
  intro t h
  simp_all [Clocks.ofMinutes, Clocks.toMinutes, Clocks.Valid]
  cases t with
  | mk => simp_all <;> omega

theorem law4 : ∀ t m n, later (later t m) n = later t (m + n) := by
  intro t m n
  simp [Clocks.later, Clocks.ofMinutes, Clocks.toMinutes] <;> omega

theorem law5 : ∀ t, toMinutes (tick t) = toMinutes t + 1 := by
  intro t
  grind [Clocks.toMinutes, Clocks.tick]

theorem law6 : ∀ t, Valid t → tick t = later t 1 := by
  intro t h
  grind [Clocks.later, Clocks.Valid, Clocks.ofMinutes, Clocks.toMinutes, Clocks.tick]

theorem law7 : ∀ t, Valid t → Valid (tick t) := by
  intro t h
  grind [Clocks.Valid, Clocks.tick]

theorem law8 : ∀ y, isLeap (y + 400) = isLeap y := by
  intro y
  grind [Clocks.isLeap]

theorem law9 : ∀ y, isLeap y = true → isLeap (y + 1) = false := by
  intro y h
  simp_all [Clocks.isLeap] <;> omega

theorem law10 : isLeap 2000 = true := by
  simp [Clocks.isLeap]

end Clocks
