import { expose } from 'comlink';
import { Sweeper } from './sweeper';

expose(new Sweeper());
