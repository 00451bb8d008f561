package repair

import (
	"encoding/json"

	"warpcc/internal/sys/cache"
)

// maxRemembered bounds how many headers a compile reads to see whether their repairs still hold.
const maxRemembered = 256

// Memory keeps repairs for the passes that share a set of flags. A source's are found by its
// contents. Those of headers are shared by all the sources, and hold while the contents stay the same.
type Memory struct {
	Store cache.Store
	Flags cache.Key
}

type (
	storedFile struct {
		Path   string
		Digest string
		Edits  []storedEdit
	}
	storedEdit struct {
		Start, End   int
		Text, Repair string
	}
)

const recordName = "edits"

func (f *File) digest() string { return copyName(f.original) }

func (m Memory) headers() cache.Entry { return m.Store.Entry(m.Flags) }

func (m Memory) source(file *File) cache.Entry {
	return m.Store.Entry(cache.NewKey("repairs").Add("flags", string(m.Flags)).Add("source", file.digest()).Key())
}

func readStored(entry cache.Entry) (files []storedFile, found bool) {
	data, found := entry.Read(recordName)
	if json.Unmarshal(data, &files) != nil {
		return nil, false
	}
	return files, found
}

func writeStored(entry cache.Entry, files []storedFile) {
	if data, err := json.Marshal(files); err == nil {
		entry.Write(recordName, data)
	}
}

// Recall fills a new set, and reports whether there was anything for it. Flags that have never
// needed a repair cost one failed lookup.
func (m Memory) Recall(s *Set) bool {
	headers, found := readStored(m.headers())
	if !found {
		return false
	}
	source := s.file(s.Source)
	if source != nil {
		own, _ := readStored(m.source(source))
		for _, stored := range own {
			stored.applyTo(source)
		}
	}
	for _, stored := range headers {
		if file := s.file(stored.Path); file != source {
			stored.applyTo(file)
		}
	}
	return len(s.Files()) > 0
}

func (stored storedFile) applyTo(file *File) {
	if file != nil && file.digest() == stored.Digest {
		for _, e := range stored.Edits {
			file.add(edit{e.Start, e.End, e.Text, e.Repair, true})
		}
	}
}

func (f *File) stored() storedFile {
	stored := storedFile{Path: f.path, Digest: f.digest()}
	for _, e := range f.edits {
		if e.lasts {
			stored.Edits = append(stored.Edits, storedEdit{e.start, e.end, e.text, e.repair})
		}
	}
	return stored
}

// Remember stores the lasting repairs with which a pass succeeded, in place of those that it was given.
func (m Memory) Remember(s *Set) {
	var headers, own []storedFile
	source := s.file(s.Source)
	for _, file := range s.Files() {
		if file == source {
			own = append(own, file.stored())
		} else {
			headers = append(headers, file.stored())
		}
	}
	if source != nil {
		writeStored(m.source(source), own)
	}
	if len(headers) > maxRemembered {
		headers = nil
	}
	writeStored(m.headers(), headers)
}
