// The panel's logic, on a simulated page. spec/system/ tests it in a real browser.
import { Window } from 'happy-dom';
import { mountInspector } from '../../lib/inspect/index.js';

const window = new Window();
const frames = [];
window.requestAnimationFrame = (callback) => frames.push(callback);

export function simulatePage(test) {
  test.before(() => Object.assign(globalThis, { document: window.document }));
  test.after(() => Reflect.deleteProperty(globalThis, 'document'));
}

export function mounted(subject, options) {
  const host = document.body.appendChild(document.createElement('div'));
  const inspector = mountInspector(host, subject, options);
  const texts = async (selector) => {
    await null;
    for (const callback of frames.splice(0)) callback();
    return [...host.querySelectorAll(selector)]
      .filter((found) => !found.closest('[hidden]'))
      .map((found) => found.textContent);
  };
  const press = (...keys) => {
    for (const key of keys)
      host.querySelector('[role=tree]').dispatchEvent(new window.KeyboardEvent('keydown', { key, bubbles: true }));
  };
  const enter = (selector, value) =>
    Object.assign(host.querySelector(selector), { value }).dispatchEvent(new window.Event('input'));
  return {
    host,
    inspector,
    texts,
    press,
    enter,
    frames,
    text: async (selector) => (await texts(selector)).join(' | '),
    click: (label) => host.querySelector(`[aria-label="${label}"]`).click(),
    statuses: async () => (await texts('.tw-word')).map((text) => text.trim()),
  };
}
