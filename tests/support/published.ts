/** Figures typed from their sources, apart from the copies that the product holds. */

/** SHA-256 of known-answer record 0 as PQClean published it, and of records 0 to 99. */
export const DIGESTS: Readonly<Record<string, { firstRecord: string; hundredRecords: string }>> = {
  babybear: {
    firstRecord: 'b8442ffaad8e74c6ebfd75d02e13f8db017a7a6dd8458f5d1a5011de6057d775',
    hundredRecords: '99eb74b462ed50157f3a9ce59df9de5783e1828c942b989ff49c82b3cd761335',
  },
  'babybear-ephem': {
    firstRecord: '1caf1dc65c7b2923c936ed464574694a8983ed5508dadfc554fd98e1095652e9',
    hundredRecords: '5576131b203730579d911621e50b2b00db2e379980fbba051e07e82477ad5e28',
  },
  mamabear: {
    firstRecord: '2161de5015dc0477106b71ba17498982f77fae127fce724496c8a587803b1839',
    hundredRecords: '84bd920f77a9d63f4e1ff7da54b6c94c2e16701fcc73f29a4fc1dd00f6bc4095',
  },
  'mamabear-ephem': {
    firstRecord: 'ef94f0f6471a1276efd9e019195489661c2356027fc2e8163e3718a1df027123',
    hundredRecords: '1496e486ac4c4d1d73ca9da3d07aaf03c99bd929e4b1647dfe15586156508fd2',
  },
  papabear: {
    firstRecord: '60212e4433ee326c375b00996e1f524b37a8a12fba16aa51c420315a20dbd708',
    hundredRecords: 'bb393e467fb4d413e74ddfee71c7c04e6b42391a1a5bfd8545f270f1e8bd782d',
  },
  'papabear-ephem': {
    firstRecord: 'afe40a1172ab5f4f87135297e0a7c67047d21c87f33ab518864c030820c3674d',
    hundredRecords: 'c7060ec6778aef84c322c58c47430393e59e7f695de782e301cd245309edfeae',
  },
};

/** The AVR paper's Table 1: cycles of MAC, KeyGen, Encaps and Decaps. */
export const TABLE_1: Readonly<Record<string, readonly number[]>> = {
  'me-bbear': [1_033_728, 8_746_418, 12_289_744, 18_578_335],
  'me-bbear-eph': [1_033_728, 8_746_418, 12_435_165, 3_444_154],
  'hs-bbear': [604_703, 6_123_527, 7_901_873, 12_476_447],
  'hs-bbear-eph': [604_703, 6_123_527, 8_047_835, 2_586_202],
};

/** Its Table 2: bytes of RAM, then of code, for each of those four and then in total. */
export const TABLE_2: Readonly<Record<string, readonly number[]>> = {
  'me-bbear': [82, 2760, 1715, 6432, 1735, 7554, 2368, 10_110, 2368, 12_264],
  'me-bbear-eph': [82, 2760, 1715, 6432, 1735, 7640, 1731, 8270, 1735, 10_998],
  'hs-bbear': [934, 3332, 2733, 7000, 2752, 8140, 4559, 10_684, 4559, 11_568],
  'hs-bbear-eph': [934, 3332, 2733, 7000, 2752, 8226, 2356, 8846, 2752, 10_296],
};
