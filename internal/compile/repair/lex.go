package repair

import "warpcc/internal/format/lex"

// token is a preprocessing token. Operators other than "::" and "->" are split into single
// characters, which makes ">>" two closing brackets.
type token struct {
	lex.Token
	directive int // 0 in code; otherwise the same for all the tokens of one directive
}

func tokenize(text string) (tokens []token) {
	var directive, directives int
	for t := range lex.Tokens(text) {
		switch {
		case t.Kind == lex.DirectiveStart:
			directives++
			directive = directives
		case t.Kind == lex.DirectiveEnd:
			directive = 0
			continue
		case t.Kind == lex.Symbol && t.Text == text[t.Start:t.End] && t.Text != "::" && t.Text != "->":
			for i := range len(t.Text) {
				tokens = append(tokens, token{lex.Token{Kind: lex.Symbol, Text: t.Text[i : i+1], Start: t.Start + i, End: t.Start + i + 1}, directive})
			}
			continue
		}
		tokens = append(tokens, token{t, directive})
	}
	return tokens
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
