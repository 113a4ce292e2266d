package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"pdfquarry"
)

type options = pdfquarry.Options

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func file(name string) []byte { return must(os.ReadFile(filepath.Join(os.Getenv("FILES"), name))) }

func errorOf[T any](_ T, err error) string {
	var answer *pdfquarry.Error
	if !errors.As(err, &answer) {
		return fmt.Sprint(err)
	}
	return fmt.Sprint(answer.Code, " ", answer.Status)
}

func main() {
	ctx, report := context.Background(), file("report.pdf")
	client := pdfquarry.Client{URL: os.Getenv("SERVER"), Token: "sesame"}
	full := pdfquarry.Client{URL: os.Getenv("FULL_SERVER"), Retries: 1}
	pageNumbers := func(pdf []byte) (numbers []int, err error) {
		for page, err := range client.Pages(ctx, pdf, nil) {
			if err != nil {
				return nil, err
			}
			numbers = append(numbers, page.Number)
		}
		return numbers, nil
	}
	var chunkPages []int
	for _, chunk := range must(client.Chunks(ctx, report, options{"size": 400})) {
		chunkPages = append(chunkPages, chunk.Boxes[0].Page)
	}
	match := must(client.Search(ctx, report, "the", options{"wholeWord": true}))[0]
	field := must(client.Fields(ctx, file("form.pdf"), nil))[0]
	ocr := false
	scan := must(client.Send(ctx, "markdown", file("scan.pdf"), options{"ocr": &ocr, "pages": nil, "password": (*string)(nil)}))
	os.Stdout.Write(must(json.Marshal(map[string]any{
		"markdown":   must(client.Markdown(ctx, report, options{"inlineStyles": false})),
		"word":       must(client.Extract(ctx, report, nil)).Pages[0].Blocks[0].Lines[0].Words[0].X1,
		"summary":    []any{scan.PageCount, scan.Warnings, len(must(client.Send(ctx, "text", report, nil)).Warnings)},
		"rows":       must(client.Tables(ctx, report, nil))[0].Rows,
		"chunkPages": chunkPages,
		"match":      []any{match.Page, match.Top, match.Context},
		"streamed":   must(pageNumbers(report)),
		"field":      []any{field.Name, field.Value},
		"unlocked":   must(client.Text(ctx, file("locked.pdf"), options{"password": os.Getenv("PASSWORD")})),
		"total":      must(client.Records(ctx, file("invoice.pdf"), "invoice", nil))[0].Fields["total"],
		"png":        string(must(client.Convert(ctx, "image", report, options{"dpi": 20.5}))[1:4]),
		"errors": []string{
			errorOf(client.Text(ctx, file("locked.pdf"), nil)),
			errorOf(pageNumbers(file("endless.pdf"))),
			errorOf(client.Text(ctx, make([]byte, 20_000_000), nil)),
			errorOf(pdfquarry.New(os.Getenv("SERVER")).Text(ctx, report, nil)),
			errorOf(full.Text(ctx, report, nil)),
		},
	})))
}
