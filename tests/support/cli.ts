import { main } from '../../web/cli/main';
import { PUBLIC } from './assets';

export interface CliResult {
  readonly status: number;
  readonly out: string;
  readonly error: string;
  readonly progress: readonly string[];
}

/** Runs a command line in this process. */
export async function threebears(args: readonly string[], appFolder = PUBLIC): Promise<CliResult> {
  const seen = { out: '', error: '', progress: [] as string[] };
  const status = await main(args, {
    appFolder,
    out: (text) => (seen.out += text),
    error: (text) => (seen.error += text),
    progress: (text) => seen.progress.push(text),
  });
  return { status, ...seen };
}
