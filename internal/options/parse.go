package options

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// parser holds the Request being filled in, and the options whose meaning depends on others.
type parser struct {
	Request
	getenv   func(string) string
	warnings []string
	singles  map[*option]string // the value so far of each single-valued option

	modes             []Mode
	language          string // -x
	deviceC, deviceW  bool
	rdc               string // this and the next three are "true", "false" or empty
	ftz               string
	preciseDivision   string
	preciseSqrt       string
	entries           []string
	gencodes          []string
	cudafeWords       []string
	ciccWords         []string
	deviceTrace       string
	forwardToCompiler bool
	forwardToLinker   bool
}

// Parse reads nvcc's command line, without the program's name, and gives the request and any warnings.
// The only files that it opens are options files.
func Parse(args []string, getenv func(string) string) (Request, []string, error) {
	p := &parser{getenv: getenv, singles: map[*option]string{}}
	p.Host = Host{Compiler: getenv("NVCC_CCBIN")}
	p.Device.FuseMultiplyAdd = true
	if err := p.parse(args); err != nil {
		return Request{}, nil, err
	}
	if p.Warnings.Disabled {
		return p.Request, nil, nil
	}
	return p.Request, p.warnings, nil
}

func (p *parser) parse(args []string) error {
	s := newScanner(p.table())
	if err := s.scanCommand(args, p.getenv); err != nil {
		return err
	}
	p.OptionsFiles = s.files
	// Forwarding also covers the unknown options that come before it.
	for _, arg := range s.arguments {
		if arg.option != nil && strings.HasPrefix(arg.option.long, "forward-unknown") {
			arg.option.apply("")
		}
	}
	for _, arg := range s.arguments {
		if err := p.take(arg); err != nil {
			return err
		}
	}
	return p.finish()
}

func (p *parser) take(arg argument) error {
	switch {
	case arg.spelling == "":
		p.Inputs = append(p.Inputs, Input{Path: arg.value})
		return nil
	case arg.option == nil:
		return p.forward(arg.spelling)
	case arg.option.support == refused:
		return fmt.Errorf("option %s is not supported: %s", arg.spelling, arg.option.help)
	}
	values, err := arg.option.values(arg.value)
	if err != nil {
		return fmt.Errorf("option %s: %w", arg.spelling, err)
	}
	if arg.option.support == skipped {
		return nil
	}
	switch arg.option.shape {
	case shapeSingle:
		p.warnOfRepeat(arg)
	case shapeMacros, shapeWords:
		p.warnOfVariables(arg)
	}
	for _, value := range values {
		arg.option.apply(value)
	}
	return nil
}

func (p *parser) forward(word string) error {
	if !p.forwardToCompiler && !p.forwardToLinker {
		return unknownOption(word)
	}
	if p.forwardToCompiler {
		p.addHostFlag(word)
	}
	if p.forwardToLinker {
		p.addLinkerFlag(word)
	}
	return nil
}

func (p *parser) addHostFlag(word string) {
	name, value, _ := strings.Cut(word, "=")
	library := Stdlib(value)
	if (name == "-stdlib" || name == "--stdlib") && (library == Libcxx || library == Libstdcxx) {
		p.Host.Stdlib = library
	} else if word != "" {
		p.Host.Flags = append(p.Host.Flags, word)
	}
}

func (p *parser) addLinkerFlag(word string) { p.Link.Flags = append(p.Link.Flags, "-Xlinker", word) }

func (p *parser) warnf(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); len(p.warnings) < maxWarnings && !slices.Contains(p.warnings, warning) {
		p.warnings = append(p.warnings, warning)
	}
}

// maxWarnings keeps a generated command line from burying the compiler's messages.
const maxWarnings = 100

func (p *parser) warnOfRepeat(arg argument) {
	if earlier, given := p.singles[arg.option]; given && earlier != arg.value {
		p.warnf("option %s is given as %q and as %q; the last one is used", arg.spelling, earlier, arg.value)
	}
	p.singles[arg.option] = arg.value
}

// warnOfVariables speaks up where nvcc's shell would have put in a variable's value.
func (p *parser) warnOfVariables(arg argument) {
	os.Expand(arg.value, func(name string) string {
		if p.getenv(name) != "" {
			p.warnf("option %s: $%s is passed on as written, where nvcc would expand it", arg.spelling, name)
		}
		return ""
	})
}
