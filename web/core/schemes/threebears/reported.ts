import { PAPER_IMAGES } from './paper';
import { fromTable4, kemFigures, type Reported } from '../../run/kem/family';

export const BEARS_REPORTED: readonly Reported[] = [
  ...PAPER_IMAGES.map(({ label, scheme, reported }): Reported => ({
    label,
    scheme,
    platform: 'AVR',
    source: 'The ThreeBears paper, Tables 1 to 3',
    ...reported,
  })),
  fromTable4('ThreeBears CCA, low RAM', 'Hamburg', kemFigures(2288, 2352, 3024), 'babybear'),
  fromTable4('ThreeBears CCA', 'pqm4', kemFigures(3076, 2964, 5092), 'babybear'),
  fromTable4('ThreeBears CPA, low RAM', 'Hamburg', kemFigures(2288, 2352, 2080), 'babybear-ephem'),
  fromTable4('ThreeBears CPA', 'pqm4', kemFigures(3076, 2980, 2420), 'babybear-ephem'),
];
