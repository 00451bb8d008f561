package main

import (
	"fmt"
	"html"
)

// chart draws each workload's times as bars, scaled to the slowest of its own.
func chart(results []result) []byte {
	const (
		width, labels, longest = 720, 170, 440
		row, group             = 20, 116
	)
	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13">
<rect width="100%%" height="100%%" fill="white"/>
`, width, len(results)*group)
	for i, r := range results {
		y := i*group + row
		svg = fmt.Appendf(svg, "<text x=\"8\" y=\"%d\" font-weight=\"bold\">%s</text>\n", y, html.EscapeString(r.title))
		slowest := max(r.nvcc.seconds, r.clang.seconds, r.cold.seconds)
		for _, bar := range []struct {
			label, color string
			sample
		}{
			{"nvcc", "#999", r.nvcc},
			{"Clang", "#ccc", r.clang},
			{"warpcc, empty cache", "#9bd", r.cold},
			{"warpcc, rebuild", "#16a", r.rebuild},
		} {
			y += row
			length := int(longest * bar.seconds / slowest)
			svg = fmt.Appendf(svg, "<text x=\"20\" y=\"%d\">%s</text><rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"14\" fill=\"%s\"/><text x=\"%d\" y=\"%[1]d\">%.2[8]f s</text>\n",
				y, bar.label, labels, y-12, length, bar.color, labels+length+6, bar.seconds)
		}
	}
	return append(svg, "</svg>\n"...)
}
