package diag

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func sarifOf(t *testing.T, message Message) sarifResult {
	t.Helper()
	var written strings.Builder
	var log sarifLog
	if err := errors.Join(WriteSARIF(&written, []Message{message}, "/work", false), json.Unmarshal([]byte(written.String()), &log)); err != nil {
		t.Fatal(err)
	}
	return append(log.Runs[0].Results, log.Runs[0].Invocations[0].Notifications...)[0]
}

func TestSARIFTextHasNoPlaceholdersOrLinks(t *testing.T) {
	t.Parallel()
	const plain, want = "'{0}' and operator[] in table[i](1)", `'{{0}}' and operator[] in table\[i\](1)`
	warning := sarifOf(t, Message{Severity: Warning, Text: plain + " [-Wx]", Notes: []Message{{Text: plain}}})
	for _, got := range []sarifText{warning.Message, warning.Related[0].Message, sarifOf(t, Message{Severity: Plain, Text: plain}).Message} {
		if got.Text != want {
			t.Errorf("got %q, want %q", got.Text, want)
		}
	}
}

func TestSARIFLocations(t *testing.T) {
	t.Parallel()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err := errors.Join(err, os.MkdirAll(dir+"/a/b", 0o777), os.WriteFile(dir+"/a/k.h", nil, 0o666), os.Symlink("a/b", dir+"/link")); err != nil {
		t.Fatal(err)
	}
	for place, want := range map[Place]sarifPhysical{
		{File: dir + "/link/../k.h", Line: 2}:      {sarifArtifact{URI: "file://" + dir + "/a/k.h"}, sarifRegion{Line: 2}},
		{File: "./a//b c#.cu", Line: 0, Column: 3}: {Artifact: sarifArtifact{"a/b%20c%23.cu", sarifBase}},
		{File: "<command line>", Line: 1}:          {},
	} {
		var got sarifPhysical
		for _, location := range sarifOf(t, Message{Severity: Warning, Text: "x", Place: place}).Locations {
			got = location.Physical
		}
		if got != want {
			t.Errorf("%v gave %v, want %v", place, got, want)
		}
	}
}
