import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { stripVTControlCharacters } from 'node:util';

const env = { ...process.env, NODE_ENV: undefined, NEXT_TELEMETRY_DISABLED: '1', DO_NOT_TRACK: '1' };

/** Runs a program to its end, and gives what it printed. */
export function run(program, args, cwd) {
  try {
    return execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** Starts a server, and waits until it prints something that `ready` matches. */
export async function start(program, args, ready, { cwd, variables } = {}) {
  const child = spawn(program, args, { cwd, env: { ...env, ...variables } });
  const exited = once(child, 'exit');
  let output = '';
  const match = await new Promise((resolve, reject) => {
    const read = (chunk) => {
      output += stripVTControlCharacters(String(chunk));
      if (ready.test(output)) resolve(ready.exec(output));
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    exited.then(() => reject(new Error(`${program} ended early:\n${output}`)), reject);
  });
  return { match, stop: () => child.kill('SIGKILL') && exited };
}

export const PASSWORD = 'open sesame';

export const encrypt = (from, to) => run('qpdf', ['--encrypt', PASSWORD, 'owner', '256', '--', from, to]);

/** For a server that cannot be told to pick one. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
