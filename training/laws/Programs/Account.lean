namespace Account

structure Account where
  balance : Nat
  frozen : Bool

def deposit (a : Account) (n : Nat) : Account :=
  if a.frozen then a else { a with balance := a.balance + n }

def withdraw (a : Account) (n : Nat) : Option Account :=
  if a.frozen || a.balance < n then none else some { a with balance := a.balance - n }

def freeze (a : Account) : Account := { a with frozen := true }

def depositAll (a : Account) : List Nat → Account
  | [] => a
  | n :: ns => depositAll (deposit a n) ns

theorem law1 : ∀ a, (freeze a).frozen = true := by
  intro a
  simp [Account.freeze]

theorem law2 : ∀ a, freeze (freeze a) = freeze a := by
  intro a
  simp [Account.freeze]

theorem law3 : ∀ a n, withdraw (freeze a) n = none := by
  intro a n
  simp [Account.freeze] <;> rfl

theorem law4 : ∀ a n, a.balance ≤ (deposit a n).balance := by
  intro a n
  grind [Account.deposit]

theorem law5 : ∀ a m n, deposit (deposit a m) n = deposit a (m + n) := by
  intro a m n
  grind [Account.deposit]

theorem law6 : ∀ a n, a.frozen = false → withdraw (deposit a n) n = some a := by
  have withdraw_deposit (a : Account.Account) (m : Nat) : Account.withdraw (Account.deposit a m) m = Account.withdraw a 0 := by
    fun_cases Account.deposit a m <;> simp_all [Account.withdraw]
  intro a n h
  simp_all
  cases a with
  | mk => simp_all <;> rfl

theorem law7 : ∀ a b n, withdraw a n = some b → b.balance + n = a.balance := by
  intro a b n h
  grind [Account.withdraw]

theorem law8 : ∀ a ns, (depositAll a ns).frozen = a.frozen := by
  intro a ns
  induction ns generalizing a <;> grind [Account.depositAll, Account.deposit]

theorem law9 : ∀ a ns, a.frozen = false → (depositAll a ns).balance = a.balance + ns.sum := by
  intro a ns h
  induction ns generalizing a <;> grind [Account.depositAll, Account.deposit]

theorem law10 : ∀ a ms ns, depositAll a (ms ++ ns) = depositAll (depositAll a ms) ns := by
  intro a ms ns
  induction ms generalizing a ns <;> simp_all [Account.depositAll]

theorem law11 : ∀ a ns, depositAll (freeze a) ns = freeze a := by
  intro a ns
  simp [Account.freeze]
  induction ns <;> grind [Account.depositAll, Account.deposit]

end Account
