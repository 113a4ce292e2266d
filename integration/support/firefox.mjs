import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
// Playwright 1.64. Version 1.66 sends `emulation.setMediaFeaturesOverride`, which Firefox 157 does not have.
import { firefox } from 'playwright-core-firefox';

/** Starts the browser that FIREFOX names, or else the `firefox-esr` on the PATH. Playwright drives it by WebDriver BiDi. */
export function launchFirefox(downloadsPath) {
  const onPath = process.env.PATH.split(delimiter).map((directory) => join(directory, 'firefox-esr'));
  const executablePath = process.env.FIREFOX ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error('install firefox-esr, or set FIREFOX to its path');
  // The first leaves no outside name to reach. The second lets a test read the clipboard without a prompt.
  const firefoxUserPrefs = { 'network.dns.disabled': true, 'dom.events.testing.asyncClipboard': true };
  return firefox.launch({ channel: 'moz-firefox', executablePath, firefoxUserPrefs, downloadsPath });
}
