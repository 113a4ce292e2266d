using System.Text;
using System.Text.Json;
using Pdfquarry;

static string Given(string name) => Environment.GetEnvironmentVariable(name);
static byte[] Read(string name) => File.ReadAllBytes(Path.Join(Given("FILES"), name));

static async Task<string> ErrorOf(Task call)
{
    try
    {
        await call;
        return null;
    }
    catch (PdfquarryException error)
    {
        return $"{error.Code} {error.Status}";
    }
}

var client = new PdfquarryClient(Given("SERVER"), "sesame");
var report = Read("report.pdf");

async Task<List<int>> PageNumbers(byte[] pdf)
{
    var numbers = new List<int>();
    await foreach (var page in client.PagesAsync(pdf)) numbers.Add(page.Number);
    return numbers;
}

var match = (await client.SearchAsync(report, "the", new() { ["wholeWord"] = true }))[0];
var field = (await client.FieldsAsync(Read("form.pdf")))[0];
var scan = await client.SendAsync("markdown", Read("scan.pdf"), new() { ["ocr"] = false, ["pages"] = null, ["password"] = null });
Console.Write(JsonSerializer.Serialize(new
{
    markdown = await client.MarkdownAsync(report, new() { ["inlineStyles"] = false }),
    word = (await client.ExtractAsync(report)).Pages[0].Blocks[0].Lines[0].Words[0].X1,
    summary = new object[] { scan.PageCount, scan.Warnings, (await client.SendAsync("text", report)).Warnings.Length },
    rows = (await client.TablesAsync(report))[0].Rows,
    chunkPages = (await client.ChunksAsync(report, new() { ["size"] = 400 })).Select(chunk => chunk.Boxes[0].Page),
    match = new object[] { match.Page, match.Top, match.Context },
    streamed = await PageNumbers(report),
    field = new object[] { field.Name, field.Value },
    unlocked = await client.TextAsync(Read("locked.pdf"), new() { ["password"] = Given("PASSWORD") }),
    total = (await client.RecordsAsync(Read("invoice.pdf"), "invoice"))[0].Fields["total"],
    png = Encoding.ASCII.GetString(await client.ConvertAsync("image", report, new() { ["dpi"] = 20.5 }), 1, 3),
    errors = new[]
    {
        await ErrorOf(client.TextAsync(Read("locked.pdf"))),
        await ErrorOf(PageNumbers(Read("endless.pdf"))),
        await ErrorOf(client.TextAsync(new byte[20_000_000])),
        await ErrorOf(new PdfquarryClient(Given("SERVER")).TextAsync(report)),
        await ErrorOf(new PdfquarryClient(Given("FULL_SERVER")) { Retries = 1 }.TextAsync(report)),
    },
}));
