using System.Globalization;
using System.Net;
using System.Runtime.CompilerServices;
using System.Text;
using System.Text.Json;

namespace Pdfquarry;

/// <summary><c>Warnings</c> holds codes such as NEEDS_OCR. <c>PageCount</c> is null for ndjson.</summary>
public sealed record PdfquarryResponse(byte[] Body, int? PageCount, string[] Warnings);

/// <summary>A client for <c>pdfquarry serve</c>. It is safe for concurrent use.</summary>
public sealed class PdfquarryClient(string url = "http://127.0.0.1:8741", string? token = null, HttpClient? http = null)
{
    // The server limits the time for a file.
    private static readonly HttpClient Shared = new(new SocketsHttpHandler { UseProxy = false }) { Timeout = Timeout.InfiniteTimeSpan };
    private static readonly JsonSerializerOptions Json = new(JsonSerializerDefaults.Web);

    /// <summary>How often a request that finds the server full is tried again, a second apart.</summary>
    public int Retries { get; init; } = 5;

    public async Task<string> MarkdownAsync(byte[] pdf, Options? options = null, CancellationToken cancel = default) =>
        Encoding.UTF8.GetString(await ConvertAsync("markdown", pdf, options, cancel).ConfigureAwait(false));

    public async Task<string> TextAsync(byte[] pdf, Options? options = null, CancellationToken cancel = default) =>
        Encoding.UTF8.GetString(await ConvertAsync("text", pdf, options, cancel).ConfigureAwait(false));

    public Task<Result> ExtractAsync(byte[] pdf, Options? options = null, CancellationToken cancel = default) =>
        ReadAsync<Result>("json", pdf, options, cancel);

    public Task<Table[]> TablesAsync(byte[] pdf, Options? options = null, CancellationToken cancel = default) =>
        ReadAsync<Table[]>("tables", pdf, options, cancel);

    public Task<Chunk[]> ChunksAsync(byte[] pdf, Options? options = null, CancellationToken cancel = default) =>
        ReadAsync<Chunk[]>("chunks", pdf, options, cancel);

    public Task<Field[]> FieldsAsync(byte[] pdf, Options? options = null, CancellationToken cancel = default) =>
        ReadAsync<Field[]>("fields", pdf, options, cancel);

    /// <summary>The template is "invoice", "statement" or the JSON text of a template.</summary>
    public Task<DocumentRecord[]> RecordsAsync(byte[] pdf, string template, Options? options = null, CancellationToken cancel = default)
    {
        var withTemplate = new Options { ["template"] = template };
        foreach (var (name, value) in options ?? []) withTemplate[name] = value;
        return ReadAsync<DocumentRecord[]>("records", pdf, withTemplate, cancel);
    }

    public Task<Match[]> SearchAsync(byte[] pdf, string query, Options? options = null, CancellationToken cancel = default)
    {
        var withQuery = new Options { ["query"] = query };
        foreach (var (name, value) in options ?? []) withQuery[name] = value;
        return ReadAsync<Match[]>("search", pdf, withQuery, cancel);
    }

    /// <summary>Yields each page as soon as the server has read it.</summary>
    public async IAsyncEnumerable<Page> PagesAsync(byte[] pdf, Options? options = null, [EnumeratorCancellation] CancellationToken cancel = default)
    {
        using var response = await PostAsync("ndjson", pdf, options, cancel).ConfigureAwait(false);
        using var lines = new StreamReader(await response.Content.ReadAsStreamAsync(cancel).ConfigureAwait(false));
        while (await lines.ReadLineAsync(cancel).ConfigureAwait(false) is { } line)
        {
            yield return ParseError(line, response) is { } error ? throw error : JsonSerializer.Deserialize<Page>(line, Json)!;
        }
    }

    /// <summary>The response body of any operation, such as html, xlsx or image.</summary>
    public async Task<byte[]> ConvertAsync(string operation, byte[] pdf, Options? options = null, CancellationToken cancel = default) =>
        (await SendAsync(operation, pdf, options, cancel).ConfigureAwait(false)).Body;

    /// <summary>The response body of any operation, with the document's page count and warning codes.</summary>
    public async Task<PdfquarryResponse> SendAsync(string operation, byte[] pdf, Options? options = null, CancellationToken cancel = default)
    {
        using var response = await PostAsync(operation, pdf, options, cancel).ConfigureAwait(false);
        string GetHeader(string name) => response.Headers.TryGetValues(name, out var values) ? string.Join(',', values) : "";
        return new(
            await response.Content.ReadAsByteArrayAsync(cancel).ConfigureAwait(false),
            int.TryParse(GetHeader("Pdfquarry-Page-Count"), out var pageCount) ? pageCount : null,
            GetHeader("Pdfquarry-Warnings").Split(',', StringSplitOptions.RemoveEmptyEntries));
    }

    private async Task<T> ReadAsync<T>(string operation, byte[] pdf, Options? options, CancellationToken cancel) =>
        JsonSerializer.Deserialize<T>(await ConvertAsync(operation, pdf, options, cancel).ConfigureAwait(false), Json)!;

    private async Task<HttpResponseMessage> PostAsync(string operation, byte[] pdf, Options? options, CancellationToken cancel)
    {
        for (var attempt = 0; ; attempt++)
        {
            using var request = BuildRequest(operation, pdf, options ?? []);
            var response = await (http ?? Shared).SendAsync(request, HttpCompletionOption.ResponseHeadersRead, cancel).ConfigureAwait(false);
            if (response.IsSuccessStatusCode) return response;
            using (response)
            {
                var body = await response.Content.ReadAsStringAsync(cancel).ConfigureAwait(false);
                var error = ParseError(body, response) ?? new("HTTP_ERROR", $"status {(int)response.StatusCode}", (int)response.StatusCode);
                if (response.StatusCode != HttpStatusCode.ServiceUnavailable || attempt >= Retries) throw error;
            }
            await Task.Delay(TimeSpan.FromSeconds(1), cancel).ConfigureAwait(false);
        }
    }

    private HttpRequestMessage BuildRequest(string operation, byte[] pdf, Options options)
    {
        static string Escape(object? value) => Uri.EscapeDataString(Convert.ToString(value, CultureInfo.InvariantCulture) ?? "");
        var query = options.Where(option => option is { Key: not "password", Value: not null }).Select(option => $"{Escape(option.Key)}={Escape(option.Value)}");
        var request = new HttpRequestMessage(HttpMethod.Post, $"{url.TrimEnd('/')}/v1/{operation}?{string.Join('&', query)}")
        {
            Content = new ByteArrayContent(pdf) { Headers = { ContentType = new("application/pdf") } },
        };
        if (options.TryGetValue("password", out var password) && password is not null) request.Headers.Add("Pdfquarry-Password", Escape(password));
        if (token is not null) request.Headers.Authorization = new("Bearer", token);
        return request;
    }

    private static PdfquarryException? ParseError(string body, HttpResponseMessage response)
    {
        if (!body.StartsWith("{\"error\":{\"code\":", StringComparison.Ordinal)) return null;
        var error = JsonSerializer.Deserialize<ErrorBody>(body, Json)!.Error;
        return new(error.Code, error.Message, (int)response.StatusCode);
    }

    private sealed record ErrorBody(ErrorDetail Error);

    private sealed record ErrorDetail(string Code, string Message);
}
