package pass

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"warpcc/internal/plan"
	"warpcc/internal/report/diag"
	"warpcc/plugin"
)

// maxKnown is how many of a source's last modules are recognised.
const maxKnown = 8

// Fused is Whole, but stops after the front end if the store has the back end's result for that module.
func (r Runner) Fused(ctx context.Context, p plan.Pass) (Result, error) {
	const record = "modules"
	var (
		tools   = r.Headers.Toolchain + r.Repairs.Version
		backEnd = plan.BackEnd{Pass: p}
		history = r.Headers.Cache.Entry(backEnd.Key(tools, "of "+p.Source))
		asked   = plugin.Options{Digest: r.scratch("digest")}
	)
	if !p.IsReusable || !r.Headers.Cache.Enabled() {
		return r.Whole(ctx, p)
	}
	stored, _ := history.Read(record)
	asked.Known = strings.Fields(string(stored))
	hashing := p
	hashing.Job = slices.Concat(p.Job, asked.Flags())
	result, err := r.repaired(ctx, hashing)
	digest, _ := os.ReadFile(asked.Digest)
	if info, statErr := os.Stat(asked.Digest); statErr == nil {
		result.HandedOver = info.ModTime()
	}
	if err != nil {
		return result, err
	}
	key, outputs := backEnd.Key(tools, string(digest)), []string{p.Output}
	if !slices.Contains(asked.Known, string(digest)) {
		if err = finish(p); err == nil && len(digest) > 0 && !slices.ContainsFunc(result.Messages, mayBeBackEnds) {
			r.Results.Keep(key, outputs)
			history.Write(record, []byte(strings.Join(append(asked.Known[max(len(asked.Known)+1-maxKnown, 0):], string(digest)), " ")))
		}
		return result, err
	}
	if result.Reused = r.Results.Fetch(key, outputs); result.Reused {
		return result, nil
	}
	if result, err = r.Whole(ctx, p); err == nil { // the result has been trimmed away
		r.Results.Keep(key, outputs)
	}
	return result, err
}

// mayBeBackEnds finds a message that would be lost with the back end's run.
func mayBeBackEnds(message diag.Message) bool {
	return message.ID == "" || strings.Contains(string(message.ID), "_fe_")
}

func (r Runner) scratch(kind string) string { return filepath.Join(r.TempDir, kind+"-"+rand.Text()) }
