import { haltThread, raise } from './halting.js';
import { resumeOr } from './resume.js';
import type { Contest, Site } from './site.js';
import { type Action, read } from './state.js';
import { call, type Exits, later, range, run, type Step, set, test } from './step.js';

/**
 * What a node type means. Given where to go for each status, it returns the step that begins a run.
 * A node that must look on every tick of a run also sets `site.resume`.
 */
export type Rule = (site: Site, exits: Exits) => Step;

/** Gives a child its exits. Returns the step that begins its run. */
export function begin(child: Site, exits: Exits, whenDisabled: Step = exits.failure): Step {
  child.exits = exits;
  child.whenDisabled = whenDisabled;
  return child.start;
}

/** Like `begin`, for a child that may be running already. */
export function enter(child: Site, exits: Exits, whenDisabled?: Step): Step {
  return resumeOr(child, begin(child, exits, whenDisabled));
}

/** Hands `action` the context that the site's functions are meant to see. */
export function inContext<T>(site: Site, action: Action<T>): Action<T> {
  if (!site.mapper) return action;
  const { entry } = site.mapper;
  return (now, _context, agent) => action(now, agent.held[entry], agent);
}

function noteAdapter(site: Site, step: Step): Step {
  step.isAdapter = step.action !== site.node.fn;
  return step;
}

// The three steps whose action calls the user's functions on the site's behalf.

export function callUser(site: Site, action: Action, exits: Exits): Step {
  return noteAdapter(site, call(inContext(site, action), exits, site.id));
}

export function testUser(site: Site, action: Action, yes: Step, no: Step): Step {
  return noteAdapter(site, test(inContext(site, action), yes, no, site.id));
}

export function runUser(site: Site, action: Action, next: Step): Step {
  return noteAdapter(site, run(inContext(site, action), next, site.id));
}

/** For an `action` from `RunContext.ending`, which finds its own context. */
export function runEnding(site: Site, action: Action, next: Step): Step {
  return noteAdapter(site, run(action, next, site.id));
}

/** Halts the thread's running branch if it lies in `within`, except `keep` and its ancestors. */
export function haltBranch(within: Site, keep: Site | undefined, next: Step): Step {
  return later(() => {
    if (!within.canRest) return next;
    const { thread } = within;
    const kept = keep?.id ?? 0;
    const halt = within.needsHalt
      ? run((now, context, agent) => raise(haltThread(thread, kept, now, context, agent)), next, kept || within.id)
      : set(thread.slot, 0, next);
    return range(thread.slot, within.id, within.end, halt, next);
  });
}

/** Notes that `child` is ticked while another child of its parent may be running. */
export function contest(child: Site, needsCheck = false): void {
  const parent = child.parent as Site;
  const outer = child.contest;
  const top = outer?.parent.thread === parent.thread ? outer.top : parent;
  child.contest = { parent, child, needsCheck, top, outer };
}

/** Halts the branches that reactive nodes above the site had running, in this thread and in those around it. */
export function displace(site: Site, next: Step): Step {
  const { lastCheck, thread } = site;
  const isSpared = ({ needsCheck, child }: Contest): boolean => needsCheck && child.id > lastCheck;
  let first = site.contest;
  while (first && isSpared(first)) first = first.outer;
  if (!first) return next;
  const haltRivals: Action = (now, context, agent) => {
    for (let each: Contest | undefined = first; each; each = each.outer) {
      const { parent, child } = each;
      const at = read(agent, parent.thread.slot);
      if (parent.contains(at) && !child.contains(at) && !isSpared(each))
        raise(haltThread(parent.thread, site.id, now, context, agent));
    }
  };
  const halt = run(haltRivals, next, site.id);
  const { top } = first;
  return top.thread === thread && !top.contest ? range(thread.slot, top.id, top.end, halt, next) : halt;
}

/** Leaves the site running as its thread's innermost node. The next tick goes on at `wake`. */
export function rest(site: Site, running: Step, wake: Step): Step {
  const { slot } = site.thread;
  const top = site.contest?.top.thread === site.thread ? site.contest.top : undefined;
  // Clearing the slot on waking keeps it meaning "running, and not reached yet" throughout a tick.
  site.wake = set(slot, 0, wake);
  const mark = set(slot, site.id, running);
  // Overwriting the slot is all that it takes to halt a branch without hooks.
  return top ? later(() => (top.needsHalt ? haltBranch(top, site, mark) : mark)) : mark;
}

/** A leaf that does the same on every tick of its run. `make` gets the exits to use. */
export function polling(site: Site, exits: Exits, make: (exits: Exits) => Step): Step {
  const poll: Step = make({
    ...exits,
    running: rest(
      site,
      exits.running,
      later(() => poll),
    ),
  });
  return poll;
}
