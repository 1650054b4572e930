import { expose } from 'comlink';
import { NoiseLab } from './noise-lab';

expose(new NoiseLab());
