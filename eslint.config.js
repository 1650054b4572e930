import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['dist', 'test-results', 'playwright-report', 'web/core/avr/execute.js'] },
  js.configs.recommended,
  { files: ['**/*.cjs'], languageOptions: { globals: { module: 'writable' } } },
  typescript.configs.recommended,
  {
    files: ['{web,firmware,wasm-core}/**/*.{ts,tsx}'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      eqeqeq: 'error',
    },
  },
  {
    files: ['web/**/*.tsx'],
    ignores: ['web/ui/parts/Field.tsx'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'JSXOpeningElement[name.name=/^(input|textarea)$/]:not(:has(JSXAttribute[name.name=type][value.value=/^(checkbox|radio|range|file)$/]))',
          message: 'Typed text goes through Field or TextBox, in ui/parts/Field.tsx.',
        },
      ],
    },
  },
  { files: ['web/ui/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
);
