namespace Intervals

structure Interval where
  low : Int
  high : Int

def Has (i : Interval) (x : Int) : Prop := i.low ≤ x ∧ x ≤ i.high

def add (i j : Interval) : Interval := ⟨i.low + j.low, i.high + j.high⟩

def negate (i : Interval) : Interval := ⟨-i.high, -i.low⟩

def hull (i j : Interval) : Interval := ⟨min i.low j.low, max i.high j.high⟩

def width (i : Interval) : Int := i.high - i.low

def clamp (i : Interval) (x : Int) : Int := max i.low (min i.high x)

theorem law1 : ∀ i j x y, Has i x → Has j y → Has (add i j) (x + y) := by
  intro i j x y h₁ h₂
  simp_all [Intervals.Has, Intervals.add] <;> omega

theorem law2 : ∀ i x, Has (negate i) (-x) ↔ Has i x := by
  intro i x
  simp [Intervals.Has, Intervals.negate] <;> omega

theorem law3 : ∀ i, negate (negate i) = i := by
  intro i
  simp [Intervals.negate]

theorem law4 : ∀ i j, add i j = add j i := by
  intro i j
  simp [Intervals.add] <;> omega

theorem law5 : ∀ i j, width (add i j) = width i + width j := by
  intro i j
  simp [Intervals.width, Intervals.add] <;> omega

theorem law6 : ∀ i j x, Has i x → Has (hull i j) x := by
  intro i j x h
  simp_all [Intervals.Has, Intervals.hull] <;> omega

theorem law7 : ∀ i j k, hull (hull i j) k = hull i (hull j k) := by
  intro i j k
  simp [Intervals.hull]

theorem law8 : ∀ i j, width i ≤ width (hull i j) := by
  intro i j
  simp [Intervals.width, Intervals.hull] <;> omega

theorem law9 : ∀ i x, 0 ≤ width i → Has i (clamp i x) := by
  intro i x h
  simp_all [Intervals.Has, Intervals.clamp, Intervals.width] <;> omega

theorem law10 : ∀ i x, clamp i (clamp i x) = clamp i x := by
  intro i x
  simp [Intervals.clamp] <;> omega

end Intervals
