// Converts a PDF to Markdown, and has a vision model read only its doubtful regions:
//   VISION_URL=http://localhost:8000/v1 VISION_MODEL=name node examples/recognize-with-vision-model.mjs file.pdf
// The server must have an OpenAI-compatible `chat/completions` endpoint. Set VISION_KEY if it needs a key.
import { extract, toMarkdown } from 'pdfquarry';

const { VISION_URL, VISION_MODEL, VISION_KEY } = process.env;
const [path] = process.argv.slice(2);
if (!VISION_URL || !VISION_MODEL || !path) {
  console.error('Usage: VISION_URL=URL VISION_MODEL=NAME node recognize-with-vision-model.mjs FILE');
  process.exit(2);
}

const TIMEOUT_MS = 120_000;
const INSTRUCTION = 'Transcribe the image as Markdown, with tables as HTML and formulas as LaTeX. Write nothing else.';

async function requestMarkdown({ kind, text, image }) {
  const content = [
    { type: 'text', text: `${INSTRUCTION}\nKind of region: ${kind}\nText that the file holds for it:\n${text}` },
    { type: 'image_url', image_url: { url: `data:image/png;base64,${image.toBase64()}` } },
  ];
  const response = await fetch(`${VISION_URL}/chat/completions`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(VISION_KEY && { authorization: `Bearer ${VISION_KEY}` }) },
    body: JSON.stringify({ model: VISION_MODEL, messages: [{ role: 'user', content }] }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  const [{ message, finish_reason }] = (await response.json()).choices;
  // A truncated answer would replace the whole region with a part of it.
  if (finish_reason !== 'stop') throw new Error(`finish_reason is ${finish_reason}`);
  return message.content;
}

/** A failed request keeps what pdfquarry read. To fail the conversion instead, let the error through. */
const recognize = (region) =>
  requestMarkdown(region).catch((error) => {
    console.error(`Page ${region.page}: the ${region.kind} was not recognized: ${error.message}`);
    return null;
  });

process.stdout.write(toMarkdown(await extract(path, { ocr: false, recognize }), { images: false }));
