// Imports run one way: ui → worker → core ← node ← cli. Type imports count too.
const forbid = (name, from, to) => ({ name, severity: 'error', from: { path: from }, to });

/** The core's folders. Each imports only those before it. */
const CORE = ['base', 'program', 'toolchain', 'avr', 'run', 'schemes', 'analysis', 'teaching'];

const coreOrder = CORE.map((folder, i) =>
  forbid(`${folder}-imports-only-earlier-folders`, `^web/core/${folder}/`, {
    path: '^web/core/',
    pathNot: `^web/core/(${CORE.slice(0, i + 1).join('|')})/`,
  }),
);

module.exports = {
  forbidden: [
    forbid('core-stands-alone', '^web/core', { path: '^web/(?!core)|node_modules/react' }),
    forbid('worker-imports-only-core', '^web/worker', { path: '^web/(ui|lessons|node|cli)' }),
    forbid('node-imports-only-core', '^web/node', { path: '^web/(ui|lessons|worker|cli)' }),
    forbid('cli-has-no-ui', '^web/cli', { path: '^web/(ui|lessons|worker)' }),
    forbid('ui-has-no-cli', '^web/(ui|lessons)', { path: '^web/(node|cli)' }),
    forbid('browser-has-no-node', '^web/(core|worker|ui)', { dependencyTypes: ['core'] }),
    forbid('no-cycles', '^web', { circular: true }),

    ...coreOrder,
    forbid('core-has-only-ordered-folders', '^web', {
      path: `^web/core/(?!(${CORE.join('|')})/)`,
    }),
    { ...forbid('no-folder-cycles', '^web/core/', { circular: true }), scope: 'folder' },

    // Keccak is no family, but a permutation that several of them hash with. Nor is Protocol,
    // a view that several of them fill.
    forbid('families-stand-alone', '^web/core/schemes/(?!hybrid/)([^/]+)/', {
      path: '^web/core/schemes/',
      pathNot: '^web/core/schemes/($1|keccak|protocol)/',
    }),
    forbid('hybrid-imports-only-families', '^web/core/schemes/hybrid/', {
      path: '^web/core/schemes/[^/]+$',
    }),
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
};
