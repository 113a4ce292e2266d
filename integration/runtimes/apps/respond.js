import { extract, toMarkdown, toXlsx } from 'pdfquarry';

/** Responds to a posted PDF with its Markdown, and to posted tables with a workbook. */
export async function respond(request) {
  try {
    if (request.headers.get('content-type') === 'application/json')
      return new Response(await toXlsx(await request.json()));
    const password = request.headers.get('x-password') ?? undefined;
    return new Response(toMarkdown(await extract(request.body, { password })));
  } catch (error) {
    return new Response(`${error.code}: ${error.message}`, { status: 422 });
  }
}
