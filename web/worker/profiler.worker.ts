import { expose } from 'comlink';
import { ProfilerService } from './profiler';

expose(new ProfilerService());
