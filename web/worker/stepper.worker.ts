import { expose } from 'comlink';
import { Stepper } from './stepper';

expose(new Stepper());
