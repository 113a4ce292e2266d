import { read } from './read.js';

const [passwordInput, fileInput] = document.querySelectorAll('input');

function readInWorker(...args) {
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  worker.postMessage(args);
  return new Promise((resolve) => worker.addEventListener('message', ({ data }) => resolve(data)));
}

fileInput.addEventListener('change', async () => {
  const reading = (location.hash === '#worker' ? readInWorker : read)(
    fileInput.files[0],
    passwordInput.value || undefined,
  );
  const output = document.createElement('output');
  output.textContent = JSON.stringify(await reading.catch(String));
  document.body.append(output);
});
