// The entry point of a converter process: runs converter-process.ts through the code cache.
import { CachingLoader } from '../../platform/node/code-cache.ts';
import { setV8Flags } from '../../platform/node/v8-flags.ts';
import type * as ConverterProcess from './converter-process.ts';

setV8Flags();
const loader = new CachingLoader('converter');
const { serveTasks } = loader.load(`${import.meta.dirname}/converter-process.cjs`) as typeof ConverterProcess;
serveTasks(Number(process.argv[2]), () => loader.save());
