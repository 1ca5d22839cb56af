import js from '@eslint/js';
import stylistic from '@stylistic/eslint-plugin';
import globals from 'globals';

const MARKUP_SINKS = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'setHTMLUnsafe', 'srcdoc'];

export default [
  js.configs.recommended,
  stylistic.configs.customize({semi: true, arrowParens: true, braceStyle: '1tbs', quoteProps: 'as-needed'}),
  {
    languageOptions: {globals: globals.browser},
    rules: {
      eqeqeq: 'error',
      'no-eval': 'error',
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'max-lines-per-function': ['error', 50],
      'no-restricted-properties': ['error', ...MARKUP_SINKS.map((property) => ({
        property, message: 'Build elements with dom.js, so that users’ text stays text.',
      }))],
      '@stylistic/lines-between-class-members': ['error', {
        enforce: [{blankLine: 'always', prev: '*', next: 'method'}],
      }],
      '@stylistic/max-len': ['error', 120],
      '@stylistic/object-curly-spacing': ['error', 'never'],
      '@stylistic/operator-linebreak': ['error', 'after', {overrides: {'?': 'before', ':': 'before'}}],
    },
  },
  {files: ['tests/**'], languageOptions: {globals: globals.node}},
];
