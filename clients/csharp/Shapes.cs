using System.Text.Json;

namespace Pdfquarry;

/// <summary>In points from the top left of the page.</summary>
public record Box
{
    public double X0 { get; init; }
    public double Top { get; init; }
    public double X1 { get; init; }
    public double Bottom { get; init; }
}

public record PageBox(int Page) : Box;

public record Word(string Text) : Box;

public record Span(string Text, string Font, double Size, bool Bold, bool Italic) : Box;

public record Line(string Text, Span[] Spans, Word[] Words) : Box;

public record Block(string Kind, string Text, int? Level, Line[] Lines) : Box;

public record Cell(string Text, int Row, int Col, int RowSpan, int ColSpan) : Box;

/// <summary>Rows has null where a spanning cell covers the place.</summary>
public record Table(int Page, string?[][] Rows, Cell[] Cells, int HeaderRows, double Confidence, string? Caption, string? Title = null, string? Units = null) : Box;

public record Warning(string Code, int? Page, string Message);

/// <summary>Warnings is filled by PagesAsync only.</summary>
public record Page(int Number, double Width, double Height, Block[] Blocks, Table[] Tables, Warning[]? Warnings);

public record Result(int FormatVersion, int PageCount, JsonElement Metadata, Page[] Pages, Table[] Tables, Warning[] Warnings);

public record Chunk(int Index, string Text, string[] Headings, int[] Pages, PageBox[] Boxes);

public record Match(int Page, string Text, string Context, Box[] Boxes) : Box;

public record Field(string Name, string Type, JsonElement Value, string? Label, int? Page);

public record RecordDiagnostic(string Code, string Message, string[] Fields);

public record DocumentRecord(Dictionary<string, JsonElement> Fields, Dictionary<string, JsonElement>[] Rows, JsonElement Sources, RecordDiagnostic[] Diagnostics, int[] Pages, Warning[] Warnings);

/// <summary>By the server's names, as in <c>new() { ["pages"] = "1-3", ["ocr"] = false }</c>.</summary>
public sealed class Options : Dictionary<string, object?>;

/// <summary>An answer from the server. Its code is stable, such as PASSWORD_REQUIRED or BUSY.</summary>
public sealed class PdfquarryException(string code, string message, int status) : Exception($"{code}: {message}")
{
    public string Code { get; } = code;
    public int Status { get; } = status;
}
