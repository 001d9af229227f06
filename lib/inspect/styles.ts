import type { Mark } from './history.js';

export const MARK_COLOURS: Readonly<Record<Mark, string>> = {
  running: '#e39400',
  success: '#22a559',
  failure: '#e5484d',
  halted: '#9b6ef3',
};

/** The height of a row of the tree, in em. */
export const ROW_HEIGHT = 1.75;

const markRules = Object.entries(MARK_COLOURS).map(
  ([mark, colour]) => `.tw-row[data-status=${mark}] { --tw-mark: ${colour}; }`,
);

// Every colour is mixed from the page's own text colour, so the panel suits a light or a dark page without being told.
const STYLES = `
.tw-inspector { --tw-line: color-mix(in srgb, currentColor 18%, transparent); display: flex; flex-direction: column;
  height: 100%; max-height: 100vh; box-sizing: border-box; font: 13px/1.4 system-ui, sans-serif; text-align: left; }
.tw-bar { display: flex; align-items: center; gap: 6px; padding: 8px 10px; }
.tw-bar + .tw-bar { padding-top: 0; border-bottom: 1px solid var(--tw-line); }
.tw-inspector button { font: inherit; color: inherit; min-width: 28px; padding: 3px 8px; cursor: pointer;
  border: 1px solid var(--tw-line); border-radius: 6px; background: color-mix(in srgb, currentColor 6%, transparent); }
.tw-inspector button:hover { background: var(--tw-line); }
.tw-inspector :focus-visible { outline: 2px solid #4c8dff; outline-offset: -2px; }
.tw-inspector input { flex: 1; min-width: 0; margin: 0; accent-color: #4c8dff; }
.tw-inspector .tw-pause { width: 5.5em; }
.tw-clock { flex: 1; opacity: .8; font-variant-numeric: tabular-nums; white-space: nowrap; overflow: hidden; }
.tw-tree { flex: 1 1 auto; min-height: 6em; overflow: auto; overflow-anchor: none; }
.tw-row { --tw-mark: currentColor; display: flex; align-items: center; gap: .5em; height: ${ROW_HEIGHT}em; padding-right: 10px;
  box-sizing: border-box; white-space: pre; cursor: default; }
${markRules.join('\n')}
.tw-row:hover { background: color-mix(in srgb, currentColor 6%, transparent); }
.tw-row[data-status=running] { background: color-mix(in srgb, var(--tw-mark) 14%, transparent); }
.tw-row[aria-selected=true] { box-shadow: inset 3px 0 #4c8dff; background: color-mix(in srgb, #4c8dff 18%, transparent); }
.tw-fold { flex: none; width: 1em; text-align: center; opacity: .7; cursor: pointer; }
.tw-name, .tw-kind { min-width: 2em; overflow: hidden; text-overflow: ellipsis; }
.tw-name { font-weight: 600; }
.tw-note { font-style: italic; }
.tw-note:empty { display: none; }
.tw-name + .tw-kind { flex-shrink: 100; opacity: .7; font-size: .88em; }
.tw-status { flex: none; margin-left: auto; width: 6.2em; font-size: .92em; font-weight: 600;
  color: color-mix(in srgb, var(--tw-mark) 70%, currentColor); }
.tw-row[data-fresh=false] .tw-status { opacity: .55; font-weight: 400; }
.tw-row[data-status=disabled] .tw-name { text-decoration: line-through; }
.tw-restarts:not(:empty) { flex: none; padding: 0 .5em; border-radius: 1em; font-size: .85em; color: #fff; background: #c2410c; }
.tw-details { flex: none; padding: 8px 10px; border-top: 1px solid var(--tw-line); overflow-wrap: anywhere; }
.tw-details p { margin: 0 0 6px; max-height: 4.2em; overflow: auto; }
.tw-path { font-weight: 600; }
.tw-details canvas { display: block; width: 100%; height: 14px; border-radius: 3px; background: var(--tw-line); image-rendering: pixelated; }
.tw-details dl { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 4px 12px; margin: 8px 0 0; }
.tw-details dt { opacity: .7; font-size: .88em; }
.tw-details dd { margin: 0; font-weight: 600; font-variant-numeric: tabular-nums; }
`;

/** Styles the panel in a way that a Content Security Policy allows. Returns the function that undoes it. */
export function adoptStyles(host: Element): () => void {
  const root = host.getRootNode();
  const scope = 'adoptedStyleSheets' in root ? (root as Document | ShadowRoot) : host.ownerDocument;
  // A sheet can only be adopted in the window that made it, which matters for a panel in a frame or a pop-up.
  const sheet = new (host.ownerDocument.defaultView ?? window).CSSStyleSheet();
  sheet.replaceSync(STYLES);
  scope.adoptedStyleSheets = [...scope.adoptedStyleSheets, sheet];
  return () => {
    scope.adoptedStyleSheets = scope.adoptedStyleSheets.filter((other) => other !== sheet);
  };
}
