package remote

import (
	"bytes"
	"compress/flate"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strconv"
	"strings"

	"warpcc/internal/remote/wire"
	"warpcc/internal/sys/cache"
	"warpcc/plugin"
)

// A front end's result is found in two steps, since its headers are not known before it runs. Its command and source
// lead to shapes, and a shape with this machine's answers leads to a result. Some servers never replace an entry, so
// each shape has a key of its own.
const (
	maxShapes    = 16
	largestShape = 64 << 20
	shapeName    = "shape"
	originName   = "origin"
)

// shape is the questions that a pass asked of the disk. It only ever leads to a key: no file is sent on its word.
type shape struct {
	pinned    []int    // roots
	questions []string // "r" if the file is read, or "-", and then its abstract path
}

// origin goes with a result.
type origin struct {
	Roots  roots
	Status int // servers keep only successes, but repairs need a failure's messages
}

func (p *frontEnd) shapeOf(v view, pinned []int) shape {
	s := shape{pinned: pinned}
	for _, answer := range v.answers {
		mark := "-"
		if answer.IsRead {
			mark = "r"
		}
		s.questions = append(s.questions, mark+p.roots.abstract(answer.Path))
	}
	return s
}

func (s shape) encode() []byte {
	var packed bytes.Buffer
	pinned, _ := json.Marshal(s.pinned)
	writer, _ := flate.NewWriter(&packed, flate.BestSpeed)
	_, _ = io.WriteString(writer, string(pinned)+"\x00"+strings.Join(s.questions, "\x00")) // into memory
	_ = writer.Close()
	return packed.Bytes()
}

func decodeShape(packed []byte) (s shape, err error) {
	text, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), largestShape))
	parts := strings.Split(string(text), "\x00")
	s.questions = parts[1:]
	return s, errors.Join(err, json.Unmarshal([]byte(parts[0]), &s.pinned))
}

func (p *frontEnd) shapeKey(slot int) string { return fmt.Sprint(p.key, "-", slot) }

func (p *frontEnd) resultKey(s shape, v view) string {
	key := cache.NewKey("pass").Add("command", string(p.key)).Add("questions", s.questions...)
	for at, root := range p.roots {
		for _, pinned := range s.pinned {
			if pinned == at {
				key.Add(strconv.Itoa(at), root)
			}
		}
	}
	for i, answer := range v.answers {
		if answer.Found != plugin.NothingFound {
			key.Add("answer", fmt.Sprint(i, answer.Found, answer.Identity, answer.Size, isOfCxxLibrary(answer.Path)), v.digests[i].Hash)
		}
	}
	return string(key.Key())
}

// recall gives nil for a miss.
func (p *frontEnd) recall(ctx context.Context) *wire.Result {
	for slot := range maxShapes {
		key := p.shapeKey(slot)
		stored, _ := p.farm.ask(ctx, wire.Request{Lookup: &key})
		if stored == nil {
			break
		}
		p.shapes = append(p.shapes, stored.Files[shapeName])
		s, err := decodeShape(stored.Files[shapeName])
		if err != nil {
			continue
		}
		questions := make([]plugin.Answer, len(s.questions))
		for i, question := range s.questions {
			path, isRead := strings.CutPrefix(question, "r")
			questions[i] = plugin.Answer{Path: p.roots.concrete(strings.TrimPrefix(path, "-")), IsRead: isRead}
		}
		v, err := p.farm.look(ctx, questions)
		if err != nil {
			continue
		}
		key = p.resultKey(s, v)
		if result, _ := p.farm.ask(ctx, wire.Request{Lookup: &key}); result != nil && p.moveHere(result) {
			return result
		}
	}
	return nil
}

// moveHere gives a result's texts this checkout's paths.
func (p *frontEnd) moveHere(result *wire.Result) bool {
	var from origin
	if json.Unmarshal(result.Files[originName], &from) != nil {
		return false
	}
	mover := p.roots.mover(from.Roots)
	if mover == nil {
		return false
	}
	move := func(text []byte) []byte { return []byte(mover.Replace(string(text))) }
	result.Status, result.Stdout, result.Stderr = from.Status, move(result.Stdout), move(result.Stderr)
	for _, file := range p.outputs {
		if text, isThere := result.Files[file.name]; isThere && file.isText {
			result.Files[file.name] = move(text)
		}
	}
	return true
}

// share stores the result before the shape that leads to it.
func (p *frontEnd) share(ctx context.Context, result wire.Result, trace plugin.Trace, v view) {
	if !p.farm.offers(ctx, stores) || p.namesInputs(&result) {
		return
	}
	s := p.shapeOf(v, p.roots.pinned(p.line, trace, &result, result.Files[p.outputs[len(p.outputs)-1].name]))
	result.Files[originName], _ = json.Marshal(origin{p.roots, result.Status})
	result.Status = 0
	if !p.farm.publish(ctx, p.resultKey(s, v), &result) {
		return
	}
	packed, slot := s.encode(), len(p.shapes)
	for _, known := range p.shapes {
		if bytes.Equal(known, packed) {
			return
		}
	}
	if slot == maxShapes {
		slot = int(crc32.ChecksumIEEE(packed) % maxShapes)
	}
	p.farm.publish(ctx, p.shapeKey(slot), &wire.Result{Files: map[string][]byte{shapeName: packed}})
}
