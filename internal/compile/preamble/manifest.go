package preamble

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"warpcc/internal/sys/cache"
)

// manifestName changes with the stored form.
const manifestName = "manifest-3"

// manifest describes a precompiled header and everything that must hold for it to be used.
type manifest struct {
	PCH        file      // its name is new for each build, so no compile can open one that it did not check
	Parent     cache.Key // the header that this one extends
	ParentPCH  string
	From, To   int    // the units that it holds
	Source     string // the generated file that it was built from, as Clang knows it
	Spellings  file   // lists names for the plugin; may have no path
	CurrentDir string // set if any path here is relative

	Files       []file
	Directories []directory
	Printed     string // Clang's messages

	// The prelude is built without the user's macros and directories. These tell whether they matter.
	SearchDirs []string
	Names      nameList // sorted
	Words      wordSet

	// Without a PCH, the manifest remembers that building one is of no use.
	Refusal     string
	UsableUnits int
}

// file is a file that was read.
type file struct {
	Path     string // as Clang spelled it
	IsSystem bool
	Stamp    cache.Stamp
	Hash     xxh3.Uint128
}

// directory lists names that were looked for in vain, and whose appearance could change a lookup.
type directory struct {
	Path   string
	Stamp  cache.Stamp // zero if it was changing
	Absent nameList
}

// nameList is file names in one string, since most compiles read it and never look inside.
type nameList string

func newNameList(names []string) nameList { return nameList(strings.Join(names, "\x00")) }

func (l nameList) split() []string {
	if l == "" {
		return nil
	}
	return strings.Split(string(l), "\x00")
}

func readManifest(entry cache.Entry) (*manifest, bool) {
	data, ok := entry.Read(manifestName)
	if !ok {
		return nil, false
	}
	return decodeManifest(data)
}

func (m *manifest) write(entry cache.Entry) bool { return entry.Write(manifestName, m.encode()) }

// change is a reason why a manifest no longer holds.
type change struct {
	reason string
	file   int // the index of the file that changed, or -1
}

// check compares the manifest with the disk. It saves new stamps for files that were only touched.
func (m *manifest) check(entry cache.Entry, currentDir string) (change, bool) {
	if m.CurrentDir != "" && m.CurrentDir != currentDir {
		return change{"it was built in another directory", -1}, false
	}
	restamped := false
	for i := range m.Files {
		if !m.Files[i].unchanged(&restamped) {
			return change{m.Files[i].Path + " changed", i}, false
		}
	}
	for _, dir := range m.Directories {
		if path, appeared := dir.newcomer(); appeared {
			return change{path + " appeared", -1}, false
		}
	}
	if m.Refusal == "" && (!m.PCH.unchanged(&restamped) || m.Spellings.Path != "" && !m.Spellings.unchanged(&restamped)) {
		return change{"the stored header is damaged", -1}, false
	}
	if restamped {
		m.write(entry)
	}
	return change{}, true
}

func (f *file) unchanged(restamped *bool) bool {
	stamp := cache.StampOf(f.Path)
	if stamp == f.Stamp {
		return true
	}
	if stamp.Size != f.Stamp.Size {
		return false
	}
	now := time.Now().UnixNano()
	if hash, err := hashFile(f.Path); err != nil || hash != f.Hash || cache.StampOf(f.Path) != stamp {
		return false
	}
	if isSettled(stamp, now-int64(cache.ClockTick)) {
		f.Stamp, *restamped = stamp, true
	}
	return true
}

func (d directory) newcomer() (string, bool) {
	if d.Stamp.Exists() && cache.StampOf(d.Path) == d.Stamp {
		return "", false
	}
	for _, name := range d.Absent.split() {
		if path := join(d.Path, name); cache.StampOf(path).Exists() {
			return path, true
		}
	}
	return "", false
}

// isSettled reports whether a file was last changed before a moment, so that any later edit will
// give it another stamp. Some file systems count only every other second.
func isSettled(stamp cache.Stamp, moment int64) bool {
	if stamp.Changed%int64(time.Second) == 0 {
		moment -= int64(2 * time.Second)
	}
	return stamp.Changed < moment
}

func hashFile(path string) (xxh3.Uint128, error) {
	file, err := os.Open(path)
	if err != nil {
		return xxh3.Uint128{}, err
	}
	defer func() { _ = file.Close() }()
	hasher := xxh3.New()
	_, err = io.Copy(hasher, file)
	return hasher.Sum128(), err
}

// join does not clean the path: "link/.." need not be ".".
func join(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return dir + "/" + name
}
