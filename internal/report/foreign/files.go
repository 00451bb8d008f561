package foreign

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"warpcc/internal/options"
	"warpcc/internal/sys/cache"
)

// linkedFiles lists the files that a link names, and the libraries that its -l options lead to.
func linkedFiles(args []string) (files []string) {
	var dirs, libraries []string
	words := linkerWords(args)
	for i := 0; i < len(words); i++ {
		word := words[i]
		if (word == "-o" || word == "-L" || word == "-l") && i+1 < len(words) {
			i++
			word += words[i]
		}
		if dir, ok := strings.CutPrefix(word, "-L"); ok {
			dirs = append(dirs, dir)
		} else if library, ok := strings.CutPrefix(word, "-l"); ok {
			libraries = append(libraries, library)
		} else if !strings.HasPrefix(word, "-") {
			files = append(files, word)
		}
	}
	dirs = slices.Concat(dirs, filepath.SplitList(os.Getenv("LIBRARY_PATH")), systemDirs())
	for _, library := range libraries {
		// The C++ libraries themselves are no dependency to rebuild.
		if path := findLibrary(library, dirs); path != "" && library != "stdc++" && library != "c++" {
			files = append(files, path)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// linkerWords opens up -Wl, and the response files in which CMake lists objects and libraries.
func linkerWords(args []string) (words []string) {
	for _, arg := range args {
		if list, ok := strings.CutPrefix(arg, "-Wl,"); ok {
			words = append(words, strings.Split(list, ",")...)
		} else if path, ok := strings.CutPrefix(arg, "@"); ok {
			text, _ := os.ReadFile(path)
			listed, _ := options.SplitResponseFile(string(text))
			words = append(words, listed...)
		} else {
			words = append(words, arg)
		}
	}
	return words
}

func systemDirs() []string {
	multiarch, _ := filepath.Glob("/usr/lib/*-linux-gnu")
	return append(multiarch, "/usr/local/lib", "/usr/lib64", "/usr/lib")
}

func findLibrary(library string, dirs []string) string {
	names := []string{"lib" + library + ".so", "lib" + library + ".a"}
	if exact, ok := strings.CutPrefix(library, ":"); ok {
		names = []string{exact}
	}
	for _, dir := range dirs {
		for _, name := range names {
			if path := filepath.Join(dir, name); cache.StampOf(path).Exists() {
				return path
			}
		}
	}
	return ""
}
