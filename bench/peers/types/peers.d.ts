// The peers are installed only for a run, and two of them have no types.
declare module 'behavior3js';
declare module 'behaviortree';
declare module 'mistreevous';
