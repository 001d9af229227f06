import type { ComponentChild } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Feed } from '../../inspect/feed/subject.js';
import type { Break } from '../../inspect/panel/breakpoints.js';
import { Panel } from '../../inspect/panel/panel.js';

interface Props {
  /** When this changes, `feedOf` is asked again. */
  readonly subject: unknown;
  feedOf(): Feed | undefined;
  onBreak(hit: Break): void;
}

export function InspectorHost(props: Props): ComponentChild {
  const host = useRef<HTMLDivElement>(null);
  const panel = useRef<Panel | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;
  useLayoutEffect(() => {
    panel.current = new Panel(host.current as Element, (hit) => latest.current.onBreak(hit));
    return () => panel.current?.unmount();
  }, []);
  useLayoutEffect(() => panel.current?.show(props.feedOf()), [props.subject]);
  return <div class="inspector" ref={host} hidden={!props.subject} />;
}
