package matrix

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
)

// Report is the matrix for one Clang and one toolkit. It is also the JSON that users get.
type Report struct {
	Clang     string   `json:"clang"`
	CUDA      string   `json:"cuda"`
	Libraries []Column `json:"libraries"`
	Absent    []Absent `json:"absent,omitempty"`
}

// Column holds one library's results. All columns have the same checks.
type Column struct {
	Library string   `json:"library"`
	Results []Result `json:"results"`
}

// Absent is a library that this machine lacks.
type Absent struct {
	Library string `json:"library"`
	Reason  string `json:"reason"`
}

// HasFailure reports whether any check failed.
func (r Report) HasFailure() bool {
	return slices.ContainsFunc(r.Libraries, func(column Column) bool {
		return slices.ContainsFunc(column.Results, func(result Result) bool { return result.Outcome == Failed })
	})
}

// WriteTable prints a row for each check, and below them what failed or was left out.
func (r Report) WriteTable(w io.Writer) error {
	rows := []string{fmt.Sprintf("Clang %s, CUDA %s", r.Clang, r.CUDA)}
	var notes strings.Builder
	for _, column := range r.Libraries {
		rows[0] += "\t" + column.Library
		for i, result := range column.Results {
			if len(rows) == i+1 {
				rows = append(rows, result.Check)
			}
			rows[i+1] += "\t" + string(result.Outcome)
			if result.Outcome == Failed {
				fmt.Fprintf(&notes, "\n%s, %s:\n  %s\n", column.Library, result.Check, strings.ReplaceAll(result.Messages, "\n", "\n  "))
			}
		}
	}
	for _, absent := range r.Absent {
		fmt.Fprintf(&notes, "\nNot checked, %s: %s\n", absent.Library, absent.Reason)
	}
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, strings.Join(rows, "\n"))
	if err := table.Flush(); err != nil {
		return err
	}
	_, err := io.WriteString(w, notes.String())
	return err
}
