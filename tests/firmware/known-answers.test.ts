import { describe, expect, it } from 'vitest';
import { flipBits } from '../../web/core/base/bytes';
import {
  checkHostRecords,
  judgeRecords,
  recordInputs,
  runRecordOnHost,
} from '../../web/core/run/kem/known-answers';
import { BearsModel } from '../../web/core/schemes/threebears/model/threebears';
import { finish } from '../../web/core/run/sliced';
import { BEARS_HOSTS } from '../support/assets';
import { kemVectors } from '../support/kem-vectors';
import { DIGESTS } from '../support/published';
import { expectVectors } from '../support/shared-vectors';

const HOSTS = BEARS_HOSTS.filter(({ scheme }) => scheme.name in DIGESTS);

it('has a host build for every scheme with a published digest', () => {
  expect(HOSTS.map((host) => host.scheme.name)).toEqual(Object.keys(DIGESTS));
});

describe.each(HOSTS.map((host) => [host.scheme.name, host] as const))('%s', (name, host) => {
  const { firstRecord, hundredRecords } = DIGESTS[name];
  const [record] = recordInputs(host.scheme, 1);

  it('knows its digests', () => {
    expect(host.scheme.digests).toEqual(DIGESTS[name]);
  });

  it('gives the published record 0 on the host', () => {
    const verdict = judgeRecords([record], [runRecordOnHost(host, record)], firstRecord);
    expect(verdict).toEqual({ digest: firstRecord, passed: true });
  });

  it('gives all 100 records on the host', () => {
    expect(finish(checkHostRecords(host))).toEqual({ digest: hundredRecords, passed: true });
  });

  it('gives the published record 0 in the BigInt model', () => {
    const model = new BearsModel(host.scheme.parameters);
    const sk = record.keygenCoins;
    const pk = model.keygen(sk);
    const encaps = model.encaps(pk, record.encapsCoins);
    const outputs = { keygen: { pk, sk }, encaps, decaps: { ss: model.decaps(sk, encaps.ct)! } };
    expect(judgeRecords([record], [outputs], firstRecord)).toEqual({
      digest: firstRecord,
      passed: true,
    });
  });

  it('gives the vectors on the host', () => {
    expectVectors(kemVectors(host.scheme), (op, inputs) => host.run(op, inputs));
  });
});

it.each([
  ['keygen', 'pk'],
  ['encaps', 'ct'],
  ['decaps', 'ss'],
] as const)('fails a record in which %s gave a wrong %s', (op, field) => {
  const [host] = HOSTS;
  const [record] = recordInputs(host.scheme, 1);
  const outputs = runRecordOnHost(host, record);
  const wrong = {
    ...outputs,
    [op]: { ...outputs[op], [field]: flipBits(outputs[op][field], [0]) },
  };
  expect(judgeRecords([record], [wrong], DIGESTS[host.scheme.name].firstRecord).passed).toBe(false);
});
