import type { Examined } from '../../tools/examine.js';
import { examineWithin } from '../within.js';
import type { Studio } from './studio.js';

const needsByRevision = new WeakMap<object, Examined['needs']>();

/** The leaves that the folder's saved trees use in that way, and those of the games that none uses yet. */
export function knownLeaves(studio: Studio, use?: string): string[] {
  const used = new Set<string>();
  const fitting = new Set<string>();
  for (const { disk } of studio.opened.values()) {
    const textOf = (path: string): string | undefined => (path === disk.path ? disk.text : undefined);
    const needs = needsByRevision.get(disk) ?? examineWithin({ prefix: '', textOf }, disk.path).needs;
    needsByRevision.set(disk, needs);
    for (const [name, uses] of needs) {
      used.add(name);
      if (!use || uses.has(use) || uses.has(`${use} factory`)) fitting.add(name);
    }
  }
  for (const name of studio.games.flatMap(({ subjects }) => subjects.flatMap(({ leaves }) => leaves)))
    if (!used.has(name)) fitting.add(name);
  return [...fitting].sort();
}
