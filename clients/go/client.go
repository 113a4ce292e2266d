// Package pdfquarry is a client for `pdfquarry serve`.
package pdfquarry

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"net/http"
	"net/url"
	"reflect"
	"strconv"
	"strings"
	"time"
)

// Options go by the server's names, as in Options{"pages": "1-3", "ocr": false}. The map may be nil,
// and a nil value is omitted.
type Options map[string]any

// Error is an error response from the server. Its Code is stable, such as PASSWORD_REQUIRED or BUSY.
type Error struct {
	Code, Message string
	Status        int
}

func (e *Error) Error() string { return e.Code + ": " + e.Message }

// Response is the result of any operation.
type Response struct {
	Body []byte
	// PageCount is that of the whole document, or 0 for ndjson.
	PageCount int
	// Warnings holds codes such as NEEDS_OCR.
	Warnings []string
}

// Client is safe for concurrent use.
type Client struct {
	URL   string
	Token string
	// Retries is how often a request that finds the server full is tried again, a second apart.
	Retries int
	// HTTP is http.DefaultClient when nil.
	HTTP *http.Client
}

// New makes a client for a server such as "http://127.0.0.1:8741".
func New(url string) *Client { return &Client{URL: url, Retries: 5} }

func (c *Client) Markdown(ctx context.Context, pdf []byte, options Options) (string, error) {
	body, err := c.Convert(ctx, "markdown", pdf, options)
	return string(body), err
}

func (c *Client) Text(ctx context.Context, pdf []byte, options Options) (string, error) {
	body, err := c.Convert(ctx, "text", pdf, options)
	return string(body), err
}

func (c *Client) Extract(ctx context.Context, pdf []byte, options Options) (Result, error) {
	return decode[Result](c.Convert(ctx, "json", pdf, options))
}

func (c *Client) Tables(ctx context.Context, pdf []byte, options Options) ([]Table, error) {
	return decode[[]Table](c.Convert(ctx, "tables", pdf, options))
}

func (c *Client) Chunks(ctx context.Context, pdf []byte, options Options) ([]Chunk, error) {
	return decode[[]Chunk](c.Convert(ctx, "chunks", pdf, options))
}

func (c *Client) Fields(ctx context.Context, pdf []byte, options Options) ([]Field, error) {
	return decode[[]Field](c.Convert(ctx, "fields", pdf, options))
}

// Records reads pdf with template, which is "invoice", "statement" or the JSON text of a template.
func (c *Client) Records(ctx context.Context, pdf []byte, template string, options Options) ([]DocumentRecord, error) {
	withTemplate := Options{"template": template}
	for name, value := range options {
		withTemplate[name] = value
	}
	return decode[[]DocumentRecord](c.Convert(ctx, "records", pdf, withTemplate))
}

func (c *Client) Search(ctx context.Context, pdf []byte, query string, options Options) ([]Match, error) {
	withQuery := Options{"query": query}
	for name, value := range options {
		withQuery[name] = value
	}
	return decode[[]Match](c.Convert(ctx, "search", pdf, withQuery))
}

// Pages yields each page as soon as the server has read it. An error ends the sequence.
func (c *Client) Pages(ctx context.Context, pdf []byte, options Options) iter.Seq2[Page, error] {
	return func(yield func(Page, error) bool) {
		response, err := c.post(ctx, "ndjson", pdf, options)
		if err != nil {
			yield(Page{}, err)
			return
		}
		defer response.Body.Close()
		for lines := json.NewDecoder(response.Body); ; {
			var line struct {
				Page
				Error *Error
			}
			err := lines.Decode(&line)
			if line.Error != nil {
				line.Error.Status, err = response.StatusCode, line.Error
			}
			if err == io.EOF || !yield(line.Page, err) || err != nil {
				return
			}
		}
	}
}

// Convert returns the response body of any operation, such as html, xlsx or image.
func (c *Client) Convert(ctx context.Context, operation string, pdf []byte, options Options) ([]byte, error) {
	response, err := c.Send(ctx, operation, pdf, options)
	return response.Body, err
}

// Send returns the response body of any operation, with the document's page count and warning codes.
func (c *Client) Send(ctx context.Context, operation string, pdf []byte, options Options) (Response, error) {
	response, err := c.post(ctx, operation, pdf, options)
	if err != nil {
		return Response{}, err
	}
	defer response.Body.Close()
	var result Response
	result.PageCount, _ = strconv.Atoi(response.Header.Get("Pdfquarry-Page-Count"))
	if codes := response.Header.Get("Pdfquarry-Warnings"); codes != "" {
		result.Warnings = strings.Split(codes, ",")
	}
	result.Body, err = io.ReadAll(response.Body)
	return result, err
}

func (c *Client) post(ctx context.Context, operation string, pdf []byte, options Options) (*http.Response, error) {
	for attempt := 0; ; attempt++ {
		request, err := c.request(ctx, operation, pdf, options)
		if err != nil {
			return nil, err
		}
		response, err := cmp.Or(c.HTTP, http.DefaultClient).Do(request)
		if err != nil || response.StatusCode == http.StatusOK {
			return response, err
		}
		if err := parseError(response); err.Status != http.StatusServiceUnavailable || attempt >= c.Retries {
			return nil, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(time.Second):
		}
	}
}

func (c *Client) request(ctx context.Context, operation string, pdf []byte, options Options) (*http.Request, error) {
	query, header := url.Values{}, http.Header{"Content-Type": {"application/pdf"}}
	for name, option := range options {
		value := reflect.Indirect(reflect.ValueOf(option))
		if !value.IsValid() {
			continue
		}
		if name == "password" {
			header.Set("Pdfquarry-Password", url.PathEscape(fmt.Sprint(value)))
		} else {
			query.Set(name, fmt.Sprint(value))
		}
	}
	if c.Token != "" {
		header.Set("Authorization", "Bearer "+c.Token)
	}
	address := strings.TrimRight(c.URL, "/") + "/v1/" + operation + "?" + query.Encode()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(pdf))
	if err == nil {
		request.Header = header
	}
	return request, err
}

func parseError(response *http.Response) *Error {
	defer response.Body.Close()
	// A proxy's answer is not JSON, and leaves these values in place.
	body := struct{ Error Error }{Error{"HTTP_ERROR", response.Status, response.StatusCode}}
	_ = json.NewDecoder(response.Body).Decode(&body)
	return &body.Error
}

func decode[T any](body []byte, err error) (T, error) {
	var value T
	if err == nil {
		err = json.Unmarshal(body, &value)
	}
	return value, err
}
