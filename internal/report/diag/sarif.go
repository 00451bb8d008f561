package diag

import (
	"encoding/json"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"warpcc/internal/sys/paths"
)

// The parts of SARIF 2.1.0 that warpcc writes.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name string `json:"name"`
			} `json:"driver"`
		} `json:"tool"`
		Bases       map[string]sarifArtifact `json:"originalUriBaseIds"`
		ColumnKind  string                   `json:"columnKind"`
		Invocations []sarifInvocation        `json:"invocations"`
		Results     []sarifResult            `json:"results"`
	}
	sarifInvocation struct {
		Successful    bool          `json:"executionSuccessful"`
		Notifications []sarifResult `json:"toolExecutionNotifications,omitempty"`
	}
	sarifResult struct {
		Rule      string          `json:"ruleId,omitempty"`
		Level     string          `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations,omitempty"`
		Related   []sarifLocation `json:"relatedLocations,omitempty"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifLocation struct {
		ID       int           `json:"id,omitzero"`
		Physical sarifPhysical `json:"physicalLocation,omitzero"`
		Message  sarifText     `json:"message,omitzero"`
	}
	sarifPhysical struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   sarifRegion   `json:"region,omitzero"`
	}
	sarifArtifact struct {
		URI  string `json:"uri"`
		Base string `json:"uriBaseId,omitempty"`
	}
	sarifRegion struct {
		Line   int `json:"startLine"`
		Column int `json:"startColumn,omitzero"`
	}
)

const (
	sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	sarifBase   = "PWD"
)

// WriteSARIF writes the messages of a whole compile as one SARIF log. Output that is not a message
// becomes the invocation's notifications.
func WriteSARIF(w io.Writer, messages []Message, currentDir string, succeeded bool) error {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	run.Tool.Driver.Name = "warpcc"
	run.Bases = map[string]sarifArtifact{sarifBase: {URI: strings.TrimSuffix(artifact(currentDir).URI, "/") + "/"}}
	invocation, sources := sarifInvocation{Successful: succeeded}, Sources{}
	for _, message := range messages {
		if line, ok := ParseToolLine(message.Text); ok && message.Severity == Plain && line.Severity != Plain {
			message = Message{Severity: line.Severity, Text: line.Tool + ": " + line.Text}
		}
		if message.Severity != Plain {
			run.Results = append(run.Results, result(message, sources))
		} else if message.Text != "" {
			invocation.Notifications = append(invocation.Notifications, sarifResult{Level: "note", Message: text(message.Text)})
		}
	}
	run.Invocations = []sarifInvocation{invocation}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(sarifLog{sarifSchema, "2.1.0", []sarifRun{run}})
}

func result(message Message, sources Sources) sarifResult {
	entry := sarifResult{Level: "note", Message: text(message.Text)}
	if message.IsError() {
		entry.Level = "error"
	} else if message.Severity == Warning {
		entry.Level = "warning"
	}
	entry.Rule = entry.Level
	if at := strings.LastIndex(message.Text, " [-W"); at >= 0 && strings.HasSuffix(message.Text, "]") {
		entry.Rule = Printable(strings.TrimPrefix(message.Text[at+len(" ["):len(message.Text)-1], "-Werror,"))
		entry.Message = text(message.Text[:at])
	}
	if place := physical(message.Place, sources); place != (sarifPhysical{}) {
		entry.Locations = []sarifLocation{{Physical: place}}
	}
	for i, note := range message.Notes {
		entry.Related = append(entry.Related, sarifLocation{i + 1, physical(note.Place, sources), text(note.Text)})
	}
	return entry
}

// text keeps braces from being read as placeholders (3.11.5), and "table[i](0)" as a link to a location (3.11.6).
func text(plain string) sarifText {
	escaped := strings.NewReplacer("{", "{{", "}", "}}").Replace(Printable(plain))
	if strings.Contains(escaped, "](") {
		escaped = regexp.MustCompile(`\[([^\[\]]*)\](\(\d+\))`).ReplaceAllString(escaped, `\[$1\]$2`)
	}
	return sarifText{escaped}
}

// physical counts characters, where Clang counts bytes. Clang's "<command line>" is no file, and no file has a line 0.
func physical(place Place, sources Sources) sarifPhysical {
	if place.File == "" || strings.HasPrefix(place.File, "<") && strings.HasSuffix(place.File, ">") {
		return sarifPhysical{}
	}
	if place.Line < 1 {
		return sarifPhysical{Artifact: artifact(place.File)}
	}
	if line := sources.Line(place); place.Column > 1 && place.Column <= len(line)+1 {
		place.Column = utf8.RuneCountInString(strings.TrimPrefix(line[:place.Column-1], "\ufeff")) + 1
	}
	return sarifPhysical{artifact(place.File), sarifRegion{place.Line, place.Column}}
}

// artifact leaves no ".." and no empty segment in a URI (3.10.2).
func artifact(file string) sarifArtifact {
	if slices.Contains(strings.Split(filepath.ToSlash(file), "/"), "..") {
		here, _ := os.Getwd() // without one the path stays relative
		file = paths.From(here, file)
		if resolved, err := filepath.EvalSymlinks(file); err == nil {
			file = resolved
		}
	}
	file = filepath.Clean(file)
	address := url.URL{Path: filepath.ToSlash(file)}
	if !filepath.IsAbs(file) {
		return sarifArtifact{address.String(), sarifBase}
	}
	address.Scheme, address.Path = "file", "/"+strings.TrimPrefix(address.Path, "/")
	return sarifArtifact{URI: address.String()}
}
