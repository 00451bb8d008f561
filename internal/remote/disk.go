package remote

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"warpcc/internal/remote/wire"
	"warpcc/plugin"
)

// view is what this machine's disk answers now to a pass's questions.
type view struct {
	answers []plugin.Answer
	digests []wire.Digest // of those that are read
}

// look takes of each question only the path, and whether it is read.
func (f *Farm) look(ctx context.Context, questions []plugin.Answer) (view, error) {
	v := view{make([]plugin.Answer, len(questions)), make([]wire.Digest, len(questions))}
	var things []fs.FileInfo // by their identities
	alike := map[int64][]int{}
	for i, question := range questions {
		answer := &v.answers[i]
		answer.Path, answer.Found = question.Path, plugin.NothingFound
		info, err := os.Stat(question.Path)
		switch {
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
			continue
		case err != nil:
			return v, err
		case info.IsDir():
			answer.Found = plugin.DirectoryFound
		case info.Mode().IsRegular():
			answer.Found, answer.Size = plugin.FileFound, info.Size()
		default:
			return v, errors.New(question.Path + " is no plain file")
		}
		mark := info.Size() ^ info.ModTime().UnixNano()
		at := slices.IndexFunc(alike[mark], func(identity int) bool { return os.SameFile(things[identity], info) })
		if at < 0 {
			at, alike[mark], things = len(alike[mark]), append(alike[mark], len(things)), append(things, info)
		}
		answer.Identity = alike[mark][at]
		if question.IsRead && !info.IsDir() {
			found, err := f.files.of(ctx, question.Path)
			if err != nil {
				return v, err
			}
			answer.IsRead, answer.Hash, v.digests[i] = true, found.XXH3, found.Digest
		}
	}
	return v, nil
}

// confirm gives a view that agrees with all that a pass was told, on whatever machine it ran.
func (f *Farm) confirm(ctx context.Context, trace plugin.Trace) (view, error) {
	if trace.Unfit != "" {
		return view{}, errors.New(trace.Unfit)
	}
	v, err := f.look(ctx, trace.Answers)
	for i := 0; err == nil && i < len(v.answers); i++ {
		if v.answers[i] != trace.Answers[i] {
			err = errors.New(v.answers[i].Path + " was not foreseen, or has changed")
		} else if v.answers[i].IsRead && comparesDates(v.answers[i].Path) {
			err = errors.New(v.answers[i].Path + " compares the dates of files")
		}
	}
	return v, err
}

// comparesDates finds "#pragma GCC dependency", whose warning rests on what no answer holds.
func comparesDates(path string) bool {
	text, _ := os.ReadFile(path)
	for before, rest, found := bytes.Cut(text, []byte("dependency")); found; before, rest, found = bytes.Cut(rest, []byte("dependency")) {
		if before = bytes.TrimRight(before, " \t\\\r\n"); bytes.HasSuffix(before, []byte("GCC")) || bytes.HasSuffix(before, []byte("clang")) {
			return true
		}
	}
	return false
}

const answersName, contentsDir = "answers", "contents"

// inputs stand in for the disk on a worker.
func (v view) inputs() (inputs []wire.Input) {
	var list []byte
	for i, answer := range v.answers {
		if answer.Found != plugin.NothingFound {
			list = answer.AppendTo(list)
		}
		if answer.IsRead {
			inputs = append(inputs, wire.Input{Name: contentsDir + "/" + answer.Hash, Path: answer.Path, Digest: v.digests[i]})
		}
	}
	return append(inputs, wire.Input{Name: answersName, Data: list, Digest: wire.DigestOf(list)})
}
