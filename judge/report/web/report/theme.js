// Light and dark. The system's choice holds until the reader makes one.
import {h, icon} from './dom.js';

const KEY = 'judge-theme';
const SYSTEM_DARK = matchMedia('(prefers-color-scheme: dark)');
const MOON = 'M10.5 3.5a8.6 8.6 0 1 0 10 10 7.2 7.2 0 0 1-10-10z';

/** Browsers refuse storage to some pages, such as previews; there the choice lasts for one visit. */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** The switch. Making it restores the choice last made. */
export function themeButton() {
  const {dataset} = document.documentElement;
  const remembered = storage()?.getItem(KEY);
  if (remembered) dataset.theme = remembered;
  const onclick = () => {
    const dark = dataset.theme ? dataset.theme === 'dark' : SYSTEM_DARK.matches;
    dataset.theme = dark ? 'light' : 'dark';
    storage()?.setItem(KEY, dataset.theme);
    dispatchEvent(new Event(KEY));
  };
  const label = 'Switch between light and dark';
  return h('button', {class: 'quiet', 'aria-label': label, title: label, onclick}, icon(MOON));
}

/**
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function onThemeChange(listener, signal) {
  addEventListener(KEY, listener, {signal});
  SYSTEM_DARK.addEventListener('change', listener, {signal});
}
