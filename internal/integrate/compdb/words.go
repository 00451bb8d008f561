package compdb

import (
	"errors"
	"slices"
	"strings"
)

// commands cuts the "command" of an entry into words. The format has no expansions, and only " and \ are
// special in it. Generators quote with ' too, so that counts if it comes in pairs; and they copy recipes
// whole, so a shell's operator that stands alone starts another command.
func commands(text string) ([][]string, error) {
	if list, closed := split(text, `"'`); closed {
		return list, nil
	}
	if list, closed := split(text, `"`); closed {
		return list, nil
	}
	return nil, errors.New("its command has a quote that is not closed")
}

func split(text, quotes string) (list [][]string, closed bool) {
	const blanks = " \t\r\n"
	operators := strings.Fields("&& || | ; > >> 1> 2> 2>> 2>&1")
	var words []string
	for text = strings.TrimLeft(text, blanks); text != ""; text = strings.TrimLeft(text, blanks) {
		word, rest, closed := cutWord(text, quotes, blanks)
		switch written := text[:len(text)-len(rest)]; {
		case !closed:
			return nil, false
		case slices.Contains(operators, written):
			list, words = append(list, words), nil
		case written != "\\\n":
			words = append(words, word)
		}
		text = rest
	}
	return append(list, words), true
}

func cutWord(text, quotes, blanks string) (word, rest string, closed bool) {
	var letters []byte
	var quote byte
	for ; text != "" && (quote != 0 || strings.IndexByte(blanks, text[0]) < 0); text = text[1:] {
		switch c := text[0]; {
		case c == '\\' && len(text) > 1 && (quote == 0 || quote == '"' && strings.IndexByte("\"\\$`\n", text[1]) >= 0):
			if text = text[1:]; text[0] != '\n' {
				letters = append(letters, text[0])
			}
		case quote == 0 && strings.IndexByte(quotes, c) >= 0:
			quote = c
		case quote != 0 && c == quote:
			quote = 0
		default:
			letters = append(letters, c)
		}
	}
	return string(letters), text, quote == 0
}
