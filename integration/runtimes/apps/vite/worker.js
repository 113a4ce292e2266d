import { read } from './read.js';

addEventListener('message', async ({ data }) => postMessage(await read(...data).catch(String)));
