package ptxparts

import (
	"bytes"
	"iter"
	"regexp"
)

// Source is a file that PTX names in a .file directive. ptxas puts its date and size into the line table.
type Source struct {
	Path    string // as ptxas opens it, which knows no escapes
	End     int    // the offset after its closing quote
	IsPlain bool   // whether the line has nothing but ".file NUMBER NAME"; if not, it may be no directive at all
}

// Sources has an entry for each ".file" in the text.
func Sources(ptx []byte) iter.Seq[Source] {
	return func(yield func(Source) bool) {
		const word = ".file"
		if !bytes.Contains(ptx, []byte(word)) {
			return
		}
		named, plain := regexp.MustCompile(`^[^"]*"([^"]*)"`), regexp.MustCompile(`^\s*\.file\s+\d+\s+"[^"]*"\s*$`)
		lineEnd := 0
		for line := range bytes.Lines(ptx) {
			lineEnd += len(line)
			for _, rest, found := bytes.Cut(line, []byte(word)); found; _, rest, found = bytes.Cut(rest, []byte(word)) {
				source := Source{IsPlain: plain.Match(line)}
				if name := named.FindSubmatch(rest); name != nil {
					source.Path, rest = string(name[1]), rest[len(name[0]):]
				}
				if source.End = lineEnd - len(rest); !yield(source) {
					return
				}
			}
		}
	}
}
