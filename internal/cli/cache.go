package cli

import (
	"fmt"
	"maps"
	"math"
	"os"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/dirs"
)

// openCache gives no cache, and no error, to a user without a home directory.
func openCache() (cache.Store, error) {
	limit := uint64(cache.DefaultLimit)
	if text := os.Getenv("WARPCC_CACHE_SIZE"); text != "" {
		var err error
		if limit, err = humanize.ParseBytes(text); err != nil {
			return cache.Store{}, fmt.Errorf("WARPCC_CACHE_SIZE=%q is not a size such as 500MB or 10GB", text)
		}
	}
	if dir, err := dirs.Cache(); err == nil {
		return cache.Open(dir, int64(min(limit, math.MaxInt64))), nil
	}
	return cache.Store{}, nil
}

func (a *app) cacheCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "cache",
		Short: "Show or clear the cache of precompiled headers",
		Long:  "Show the cache. WARPCC_CACHE moves it, WARPCC_CACHE_SIZE bounds it, and --no-cache bypasses it in a compile.",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return a.showCache() },
	}
	command.AddCommand(&cobra.Command{
		Use:     "clear",
		Aliases: []string{"clean"},
		Short:   "Remove every entry",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if err := a.cache.Clear(); err != nil {
				return err
			}
			return a.showCache()
		},
	})
	return command
}

func (a *app) showCache() error {
	dir, err := dirs.Cache()
	if err != nil {
		return fmt.Errorf("there is no cache; set WARPCC_CACHE to a directory: %w", err)
	}
	entries, err := a.cache.List()
	if err != nil {
		return err
	}
	type tally struct{ count, bytes int64 }
	kinds, total := map[string]tally{}, int64(0)
	for _, entry := range entries {
		kind := kinds[entry.Kind()]
		kinds[entry.Kind()] = tally{kind.count + 1, kind.bytes + entry.Bytes}
		total += entry.Bytes
	}
	text := fmt.Sprintf("directory  %s\nsize       %s of %s, in %d entries\n", dir, size(total), size(a.cache.Limit()), len(entries))
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		text += fmt.Sprintf("  %-12s %4d  %s\n", kind, kinds[kind].count, size(kinds[kind].bytes))
	}
	_, err = fmt.Fprint(a.stdout, text)
	return err
}

func size(bytes int64) string { return humanize.Bytes(uint64(bytes)) }
