import type { Presence } from '@colyseus/core';

/** Far longer than any message is under way. */
const KEPT_SECONDS = 3600;

/**
 * Whoever claims a ticket first has the traveller, and no one else can. So it does not matter that a sender
 * cannot tell a receiver that is slow from one that has gone.
 */
export async function claim(presence: Presence, ticket: string): Promise<boolean> {
  const key = `ticket:${ticket}`;
  const isFirst = (await presence.incr(key)) === 1;
  presence.expire(key, KEPT_SECONDS);
  return isFirst;
}
