package options

import (
	"cmp"
	"strings"

	"warpcc/internal/format/depfile"
)

// takeHostDependencyFlags gives GCC's depfile flags in -Xcompiler the meaning of nvcc's own. Passed on,
// they would have every pass write the same file, with a rule for a temporary: make would then keep a stale object.
func (p *parser) takeHostDependencyFlags() error {
	asked, others := cutDependencyFlags(p.Host.Flags)
	if !asked.WithCompile && !p.Dependencies.WithCompile {
		return nil
	}
	p.Host.Flags = others
	if p.asks(ModePreprocess) || p.asks(ModeDependencies) {
		return nil
	}
	own := p.Dependencies
	p.Dependencies = Dependencies{
		WithCompile: true,
		SkipSystem:  own.SkipSystem || asked.SkipSystem,
		Phony:       own.Phony || asked.Phony,
		File:        cmp.Or(own.File, asked.File),
		Target:      cmp.Or(own.Target, asked.Target),
	}
	return nil
}

func cutDependencyFlags(flags []string) (asked Dependencies, others []string) {
	var targets []string
	for ; len(flags) > 0; flags = flags[1:] {
		flag := flags[0]
		if parts := strings.Split(flag, ","); len(parts) == 3 && parts[0] == "-Wp" && (parts[1] == "-MD" || parts[1] == "-MMD") {
			flag, asked.File = parts[1], parts[2]
		}
		if (flag == "-MF" || flag == "-MT" || flag == "-MQ") && len(flags) > 1 {
			flags = flags[1:]
			flag += flags[0]
		}
		switch {
		case flag == "-MD", flag == "-MMD":
			asked.WithCompile, asked.SkipSystem = true, flag == "-MMD"
		case flag == "-MP":
			asked.Phony = true
		case strings.HasPrefix(flag, "-MF"):
			asked.File = flag[len("-MF"):]
		case strings.HasPrefix(flag, "-MT"):
			targets = append(targets, flag[len("-MT"):])
		case strings.HasPrefix(flag, "-MQ"):
			targets = append(targets, depfile.Escape(flag[len("-MQ"):]))
		default:
			others = append(others, flag)
		}
	}
	asked.Target = strings.Join(targets, " ")
	return asked, others
}
