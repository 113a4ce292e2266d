import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** Starts the browser that CHROMIUM names, or else the `chromium` on the PATH. */
export function launchChromium() {
  const onPath = process.env.PATH.split(delimiter).map((directory) => join(directory, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error('install chromium, or set CHROMIUM to its path');
  // Playwright itself switches off updates, sync and background networking. The rule leaves no outside name to reach.
  const args = ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
  return chromium.launch({ executablePath, args });
}
