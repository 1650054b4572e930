// Imports run one way: ui → worker → core ← node ← cli.
const forbid = (name, from, to) => ({ name, severity: 'error', from: { path: from }, to });

module.exports = {
  forbidden: [
    forbid('core-stands-alone', '^web/core', { path: '^web/(?!core)|node_modules/react' }),
    forbid('worker-has-no-ui', '^web/worker', { path: '^web/(ui|node|cli)' }),
    forbid('cli-has-no-ui', '^web/cli', { path: '^web/(ui|worker)' }),
    forbid('api-has-no-cli', '^web/node', { path: '^web/(ui|worker|cli)|node_modules/commander' }),
    forbid('ui-has-no-cli', '^web/ui', { path: '^web/(node|cli)' }),
    forbid('browser-has-no-node', '^web/(core|worker|ui)', { dependencyTypes: ['core'] }),
    forbid('no-cycles', '^web', { circular: true }),
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
};
