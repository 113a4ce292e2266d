package pdfquarry

// Box is in points from the top left of the page.
type Box struct{ X0, Top, X1, Bottom float64 }

type PageBox struct {
	Box
	Page int
}

type Word struct {
	Box
	Text string
}

type Span struct {
	Word
	Font         string
	Size         float64
	Bold, Italic bool
}

type Line struct {
	Word
	Spans []Span
	Words []Word
}

type Block struct {
	Word
	Kind  string
	Level int
	Lines []Line
}

type Cell struct {
	Word
	Row, Col, RowSpan, ColSpan int
}

type Table struct {
	PageBox
	// Rows has nil where a spanning cell covers the place.
	Rows       [][]*string
	Cells      []Cell
	HeaderRows int
	Confidence float64
	Caption    string
	Title      string
	Units      string
}

// Warning has Page 0 when it concerns the whole document.
type Warning struct {
	Code, Message string
	Page          int
}

type Page struct {
	Number        int
	Width, Height float64
	Blocks        []Block
	Tables        []Table
	// Warnings is filled by Client.Pages only.
	Warnings []Warning
}

type Result struct {
	FormatVersion, PageCount int
	Metadata                 map[string]any
	Pages                    []Page
	Tables                   []Table
	Warnings                 []Warning
}

type Chunk struct {
	Index    int
	Text     string
	Headings []string
	Pages    []int
	Boxes    []PageBox
}

type Match struct {
	PageBox
	Text, Context string
	Boxes         []Box
}

type Field struct {
	Name, Type, Label string
	Value             any
	Page              int
}

// ValueSource has a Page and a Box, or else the name of an Attachment.
type ValueSource struct {
	Page             int
	Box              Box
	Text, Attachment string
}

type RecordDiagnostic struct {
	Code, Message string
	Fields        []string
}

type DocumentRecord struct {
	Fields  map[string]any
	Rows    []map[string]any
	Sources struct {
		Fields map[string]ValueSource
		Rows   []map[string]ValueSource
	}
	Diagnostics []RecordDiagnostic
	Pages       []int
	Warnings    []Warning
}
