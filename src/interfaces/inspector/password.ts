import { find } from './dom.ts';

const dialog = find<HTMLDialogElement>(document, '#password-dialog');

export const dismissPassword = (): void => dialog.close();

/** Resolves to what was typed, or to undefined when the dialog is dismissed. */
export function askPassword(fileName: string, wasWrong: boolean): Promise<string | undefined> {
  const input = find<HTMLInputElement>(dialog, '#password');
  find(dialog, '#password-file').textContent = fileName;
  find(dialog, '#password-wrong').hidden = !wasWrong;
  find(dialog, '#password-cancel').onclick = dismissPassword;
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      resolve(dialog.returnValue ? input.value : undefined);
      input.value = '';
    };
  });
}
