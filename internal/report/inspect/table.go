package inspect

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"warpcc/internal/format/archive"
	"warpcc/internal/format/fatbin"
	"warpcc/internal/report/diag"
	"warpcc/internal/target"
)

// Image is the code of one source for one architecture. Of PTX, only the kernels' names are known.
type Image struct {
	Kind fatbin.Kind
	fatbin.Module
}

// Code is all the device code of a file.
type Code []Image

// Report describes the device code in a file, member by member if it is an archive.
func Report(path string) (string, error) {
	var reports []string
	err := archive.Walk(path, func(part archive.Member) error {
		code, err := Read(part)
		title := path
		if part.Name != "" {
			title += "(" + part.Name + ")"
		}
		if len(code) > 0 {
			reports = append(reports, code.Report(title))
		}
		return err
	})
	if err != nil {
		return "", fmt.Errorf("cannot inspect %s: %w", path, err)
	}
	return cmp.Or(strings.Join(reports, "\n"), Code{}.Report(path)), nil
}

// Report gives a line of the architectures, and a table of what each kernel needs on each.
func (c Code) Report(title string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s\n", diag.Printable(title), c.architectures())
	rows := c.rows()
	if len(rows) == 0 {
		return text.String()
	}
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "arch\tregisters\tspill stores\tspill loads\tstack\tshared\t  kernel")
	for _, row := range rows {
		fmt.Fprintf(table, "%s\t%s\t  %s\n", row.kind.Name(row.arch), strings.Join(row.figures(), "\t"), row.name)
	}
	_ = table.Flush() // into memory
	if slices.ContainsFunc(c, func(image Image) bool { return image.Relocatable }) {
		text.WriteString("This code is relocatable: the device link may raise these figures.\n")
	}
	return text.String()
}

func (c Code) architectures() string {
	var lists []string
	sorted := slices.SortedFunc(slices.Values(c), func(a, b Image) int { return compareArch(a.Arch, b.Arch) })
	for _, form := range []struct {
		kind fatbin.Kind
		name string
	}{{fatbin.Cubin, "machine code"}, {fatbin.PTX, "PTX"}, {fatbin.LTO, "LTO IR"}} {
		var names []string
		for _, image := range sorted {
			if image.Kind == form.kind {
				names = append(names, form.kind.Name(image.Arch))
			}
		}
		if len(names) > 0 {
			lists = append(lists, form.name+" for "+strings.Join(slices.Compact(names), ", "))
		}
	}
	if len(lists) == 0 && len(c) > 0 {
		return "device code of an unknown kind"
	}
	return cmp.Or(strings.Join(lists, "; "), "no device code")
}

func compareArch(a, b target.Arch) int {
	return cmp.Or(cmp.Compare(a.Number, b.Number), cmp.Compare(a.Variant, b.Variant))
}

// KernelName is the same whichever compiler made the symbol.
func KernelName(symbol string) string {
	return strings.TrimPrefix(diag.Printable(diag.Demangle(symbol)), "void ")
}

type row struct {
	fatbin.Kernel
	name string
	kind fatbin.Kind
	arch target.Arch
}

// rows lists a kernel's PTX only if it has no machine code, and once a kernel that many sources hold.
func (c Code) rows() (rows []row) {
	names, assembled, listed := map[string]string{}, map[string]bool{}, map[row]bool{}
	for _, image := range c {
		for _, kernel := range image.Kernels {
			if names[kernel.Symbol] == "" {
				names[kernel.Symbol] = KernelName(kernel.Symbol)
			}
			assembled[kernel.Symbol] = assembled[kernel.Symbol] || image.Kind == fatbin.Cubin
			if next := (row{kernel, names[kernel.Symbol], image.Kind, image.Arch}); !listed[next] {
				rows, listed[next] = append(rows, next), true
			}
		}
	}
	rows = slices.DeleteFunc(rows, func(r row) bool { return r.kind != fatbin.Cubin && assembled[r.Symbol] })
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Or(cmp.Compare(a.name, b.name), compareArch(a.arch, b.arch)) })
	return rows
}

func (r row) figures() (figures []string) {
	for _, figure := range []int{r.Registers, r.SpillStores, r.SpillLoads, r.Stack, r.Shared} {
		switch {
		case r.kind != fatbin.Cubin:
			figures = append(figures, "-")
		case figure == fatbin.UnknownStack:
			figures = append(figures, "unknown")
		default:
			figures = append(figures, strconv.Itoa(figure))
		}
	}
	return figures
}
