package repair

import (
	"slices"

	"warpcc/internal/format/lex"
)

// token is a preprocessing token. Operators other than "::" and "->" are split into single
// characters, which makes ">>" two closing brackets.
type token struct {
	lex.Token
	before, after int // how far it is to the brackets that enclosing and closing give
	directive     int // 0 in code; otherwise the same for all the tokens of one directive
}

func tokenize(text string) (tokens []token) {
	var directive, directives, first int
	for t := range lex.Tokens(text) {
		switch {
		case t.Kind == lex.DirectiveStart:
			directives++
			directive, first = directives, len(tokens)
		case t.Kind == lex.DirectiveEnd:
			linkBrackets(tokens[first:])
			directive = 0
			continue
		case t.Kind == lex.Symbol && t.Text == text[t.Start:t.End] && t.Text != "::" && t.Text != "->":
			for i := range len(t.Text) {
				tokens = append(tokens, token{Token: lex.Token{Kind: lex.Symbol, Text: t.Text[i : i+1], Start: t.Start + i, End: t.Start + i + 1}, directive: directive})
			}
			continue
		}
		tokens = append(tokens, token{Token: t, directive: directive})
	}
	return tokens
}

// linkBrackets lets a repair find its brackets without a walk, which for every error would take time in the square.
func linkBrackets(run []token) {
	open := []int{-1}
	for i := range run {
		run[i].before = i - open[len(open)-1]
		if c := (cursor{run: run, at: i}); c.opens() {
			open = append(open, i)
		} else if c.closes() && len(open) > 1 {
			open = open[:len(open)-1]
		}
	}
	open = []int{len(run)}
	for i := range slices.Backward(run) {
		run[i].after = open[len(open)-1] - i
		if c := (cursor{run: run, at: i}); c.closes() {
			open = append(open, i)
		} else if c.opens() && len(open) > 1 {
			open = open[:len(open)-1]
		}
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
