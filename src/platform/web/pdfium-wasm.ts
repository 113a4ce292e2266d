export async function compilePdfium(): Promise<WebAssembly.Module> {
  // Bundlers recognise this form, and copy the file beside their output.
  const response = await fetch(new URL('./pdfium.wasm', import.meta.url));
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}
