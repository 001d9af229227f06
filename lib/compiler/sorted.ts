/** How many of the items, which are in order of id, have one below `id`. */
export function countBelow(items: readonly { readonly id: number }[], id: number): number {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (items[middle].id < id) low = middle + 1;
    else high = middle;
  }
  return low;
}
