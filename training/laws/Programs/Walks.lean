namespace Walks

inductive Direction where
  | north | east | south | west

def turn : Direction → Direction
  | .north => .east
  | .east => .south
  | .south => .west
  | .west => .north

def back (d : Direction) : Direction := turn (turn d)

def move (p : Int × Int) : Direction → Int × Int
  | .north => (p.1, p.2 + 1)
  | .east => (p.1 + 1, p.2)
  | .south => (p.1, p.2 - 1)
  | .west => (p.1 - 1, p.2)

def walk (p : Int × Int) (ds : List Direction) : Int × Int := ds.foldl move p

def distance (p : Int × Int) : Nat := p.1.natAbs + p.2.natAbs

def retrace (ds : List Direction) : List Direction := (ds.map back).reverse

theorem law1 : back .north = .south := by
  simp [Walks.back, Walks.turn]

theorem law2 : ∀ d, back (back d) = d := by
  intro d
  simp [Walks.back]
  cases d <;> simp [Walks.turn]

theorem law3 : ∀ d, turn d ≠ d := by
  intro d
  cases d <;> simp [Walks.turn]

theorem law4 : ∀ p d, move (move p d) (back d) = p := by
  intro p d
  simp [Walks.back]
  cases d <;> simp [Walks.move, Walks.turn]

theorem law5 : ∀ p d e, move (move p d) e = move (move p e) d := by
  intro p d e
  cases d <;> cases e <;> simp [Walks.move]

theorem law6 : ∀ p ds es, walk p (ds ++ es) = walk (walk p ds) es := by
  intro p ds es
  simp [Walks.walk]

theorem law7 : ∀ p d, distance (move p d) ≤ distance p + 1 := by
  intro p d
  simp [Walks.distance]
  cases d <;> simp [Walks.move] <;> omega

theorem law8 : ∀ ds, retrace (retrace ds) = ds := by
  intro ds
  simp [Walks.retrace]
  induction ds with
  | nil => simp
  | cons x ds ih =>
    simp_all [Walks.back]
    cases x <;> simp_all [Walks.turn]

theorem law9 : ∀ p ds, walk (walk p ds) (retrace ds) = p := by
  intro p ds
  simp [Walks.walk, Walks.retrace]
  induction ds generalizing p with
  | nil => simp
  | cons x ds ih =>
    simp_all [Walks.back]
    cases x <;> simp_all [Walks.move, Walks.turn]

theorem law10 : ∀ ds, (retrace ds).length = ds.length := by
  intro ds
  simp [Walks.retrace]

end Walks
