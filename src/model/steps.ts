/** A long computation. It yields wherever its caller may let other work go first, and so stays pure. */
export type Steps<Result> = Generator<void, Result, void>;

/** Shows `visit` every item, with a step for each few hundred. */
export function* forEachInSteps<Item>(items: Iterable<Item>, visit: (item: Item, index: number) => void): Steps<void> {
  let index = 0;
  for (const item of items) {
    visit(item, index);
    if (++index % 256 === 0) yield;
  }
}
