// The Lean source of a theorem, with all that it needs from the run.

import { type Definition, type Discovered, data, isDiscovered, premises } from "./data";

/** The invented definitions that `users` need, directly or not, in the order of the run. */
export function definitionsOf(users: { definitions: string[] }[]): Definition[] {
  const needed = new Set(users.flatMap(({ definitions }) => definitions));
  for (const { name, definitions } of data.definitions.toReversed())
    if (needed.has(name)) definitions.forEach((used) => needed.add(used));
  return data.definitions.filter(({ name }) => needed.has(name));
}

/** A Lean file that ends in `theorem`, after its imports, definitions and lemmas. */
export function withLemmas(theorem: Discovered): string {
  const [seen, order] = [new Set<Discovered>(), [] as Discovered[]];
  const visit = (user: Discovered): void => {
    if (seen.has(user)) return;
    seen.add(user);
    premises(user).filter(isDiscovered).forEach(visit);
    order.push(user);
  };
  visit(theorem);
  const imports = data.imports.map((module) => `import ${module}`).join("\n");
  const declarations = [...definitionsOf(order), ...order].map(({ declaration }) => declaration);
  return `${[imports, ...declarations].join("\n\n")}\n`;
}
