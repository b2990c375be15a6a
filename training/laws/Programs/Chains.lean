namespace Chains

inductive Chain where
  | stop
  | link (x : Nat) (rest : Chain)

def snoc : Chain → Nat → Chain
  | .stop, y => .link y .stop
  | .link x c, y => .link x (snoc c y)

def glue : Chain → Chain → Chain
  | .stop, d => d
  | .link x c, d => .link x (glue c d)

def turn : Chain → Chain
  | .stop => .stop
  | .link x c => snoc (turn c) x

def weight : Chain → Nat
  | .stop => 0
  | .link x c => x + weight c

def keep (p : Nat → Bool) : Chain → Chain
  | .stop => .stop
  | .link x c => if p x then .link x (keep p c) else keep p c

def place (y : Nat) : Chain → Chain
  | .stop => .link y .stop
  | .link x c => if y ≤ x then .link y (.link x c) else .link x (place y c)

def arrange : Chain → Chain
  | .stop => .stop
  | .link x c => place x (arrange c)

theorem law1 : ∀ c y, snoc c y = glue c (.link y .stop) := by
  intro c y
  induction c <;> simp_all [Chains.snoc, Chains.glue]

theorem law2 : ∀ c y, weight (snoc c y) = weight c + y := by
  intro c y
  induction c <;> simp_all [Chains.weight, Chains.snoc] <;> omega

theorem law3 : ∀ c, turn (turn c) = c := by
  have turn_snoc (c : Chains.Chain) (m : Nat) : Chains.turn (Chains.snoc c m) = Chains.Chain.link m (Chains.turn c) := by
    induction c <;> simp_all [Chains.turn, Chains.snoc]
  intro c
  induction c <;> simp_all [Chains.turn]

theorem law4 : ∀ c, weight (turn c) = weight c := by
  have weight_snoc (c : Chains.Chain) (m : Nat) : Chains.weight (Chains.snoc c m) = Chains.weight (Chains.Chain.link m c) := by
    induction c <;> simp_all [Chains.weight, Chains.snoc] <;> omega
  intro c
  induction c <;> simp_all [Chains.weight, Chains.turn]

theorem law5 : ∀ c d, turn (glue c d) = glue (turn d) (turn c) := by
  have glue_stop (c : Chains.Chain) : Chains.glue c Chains.Chain.stop = c := by
    induction c <;> simp_all [Chains.glue]
  have snoc_eq_glue_link_stop (c : Chains.Chain) (m : Nat) : Chains.snoc c m = Chains.glue c (Chains.Chain.link m Chains.Chain.stop) := by
    induction c <;> simp_all [Chains.snoc, Chains.glue]
  have glue_assoc (c c' c'' : Chains.Chain) : Chains.glue (Chains.glue c c') c'' = Chains.glue c (Chains.glue c' c'') := by
    induction c <;> simp_all [Chains.glue]
  intro c d
  induction c <;> simp_all [Chains.turn, Chains.glue]

theorem law6 : ∀ p c d, keep p (glue c d) = glue (keep p c) (keep p d) := by
  intro p c d
  induction c <;> grind [Chains.keep, Chains.glue]

theorem law7 : ∀ p c, weight (keep p c) ≤ weight c := by
  intro p c
  induction c <;> grind [Chains.weight, Chains.keep]

theorem law8 : ∀ c, weight (arrange c) = weight c := by
  have weight_place (m : Nat) (c : Chains.Chain) : Chains.weight (Chains.place m c) = Chains.weight (Chains.Chain.link m c) := by
    induction c <;> grind [Chains.weight, Chains.place]
  intro c
  induction c <;> simp_all [Chains.weight, Chains.arrange]

theorem law9 : ∀ x y c, place x (place y c) = place y (place x c) := by
  intro x y c
  induction c <;> grind [Chains.place]

theorem law10 : ∀ c, arrange (turn c) = arrange c := by
  have place_place (m n : Nat) (c : Chains.Chain) : Chains.place m (Chains.place n c) = Chains.place n (Chains.place m c) := by
    induction c <;> grind [Chains.place]
  have arrange_snoc (c : Chains.Chain) (m : Nat) : Chains.arrange (Chains.snoc c m) = Chains.place m (Chains.arrange c) := by
    induction c <;> simp_all [Chains.arrange, Chains.snoc]
  intro c
  induction c <;> simp_all [Chains.arrange, Chains.turn]

theorem law11 : ∀ c, arrange (arrange c) = arrange c := by
  have place_place (m n : Nat) (c : Chains.Chain) : Chains.place m (Chains.place n c) = Chains.place n (Chains.place m c) := by
    induction c <;> grind [Chains.place]
  have arrange_place (m : Nat) (c : Chains.Chain) : Chains.arrange (Chains.place m c) = Chains.place m (Chains.arrange c) := by
    induction c <;> grind [Chains.arrange, Chains.place]
  intro c
  induction c <;> simp_all [Chains.arrange]

theorem law12 : ∀ c d, weight (glue c d) = weight (glue d c) := by
  have weight_glue (c c' : Chains.Chain) : Chains.weight (Chains.glue c c') = Chains.weight c + Chains.weight c' := by
    induction c <;> simp_all [Chains.weight, Chains.glue] <;> omega
  intro c d
  simp [weight_glue] <;> omega

end Chains
