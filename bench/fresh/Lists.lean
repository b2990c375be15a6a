def app {α : Type} : List α → List α → List α
  | [], ys => ys
  | x :: xs, ys => x :: app xs ys

def rev {α : Type} : List α → List α
  | [] => []
  | x :: xs => app (rev xs) [x]

def revAcc {α : Type} : List α → List α → List α
  | [], acc => acc
  | x :: xs, acc => revAcc xs (x :: acc)

def len {α : Type} : List α → Nat
  | [] => 0
  | _ :: xs => len xs + 1

-- law: ∀ {α : Type} (xs : List α), app xs [] = xs
-- law: ∀ {α : Type} (xs ys zs : List α), app (app xs ys) zs = app xs (app ys zs)
-- law: ∀ {α : Type} (xs : List α), rev (rev xs) = xs
-- law: ∀ {α : Type} (xs ys : List α), rev (app xs ys) = app (rev ys) (rev xs)
-- law: ∀ {α : Type} (xs : List α), revAcc xs [] = rev xs
-- law: ∀ {α : Type} (xs ys : List α), revAcc xs ys = app (rev xs) ys
-- law: ∀ {α : Type} (xs : List α), len (rev xs) = len xs
-- law: ∀ {α : Type} (xs ys : List α), len (app xs ys) = len xs + len ys
