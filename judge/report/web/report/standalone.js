// The entry point of a self-contained report, which holds its result as JSON.
import {resultView} from './result-view.js';
import {themeButton} from './theme.js';

const result = JSON.parse(document.getElementById('result')?.textContent ?? '');
const first = new URLSearchParams(location.hash.slice(1)).get('test') ?? undefined;
document.querySelector('.top')?.append(themeButton());
document.querySelector('main')?.append(resultView(result, {first}));
