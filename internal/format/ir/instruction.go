package ir

import "strings"

// Instruction is a line of a function's body, in parts.
type Instruction struct {
	Result      string   // "%5"; empty if there is no value
	Opcode      string   // empty for a label, a debug record or a blank line
	Flags       []string // those that follow the opcode, such as nsw and contract; "tail" is left out
	Operands    Tokens   // the rest, up to the attachments
	Attachments Tokens   // such as ", !dbg !7"
}

// ParseInstruction splits a line of a function's body.
func ParseInstruction(line string) (in Instruction) {
	tokens := Tokenize(line)
	if len(tokens) > 0 && tokens[len(tokens)-1].Kind == Comment {
		tokens = tokens[:len(tokens)-1]
	}
	if tokens.At(1) == "=" {
		in.Result, tokens = tokens[0].Text, tokens[2:]
	}
	if tokens.At(1) == "call" {
		tokens = tokens[1:]
	}
	if len(tokens) == 0 || tokens[0].Kind != Word {
		return Instruction{}
	}
	in.Opcode, tokens = tokens[0].Text, tokens[1:]
	for IsFastMathFlag(tokens.At(0)) || isIntegerFlag(tokens.At(0)) {
		in.Flags, tokens = append(in.Flags, tokens[0].Text), tokens[1:]
	}
	end := 0
	for end < len(tokens) && !startsAttachment(tokens[end:]) {
		end = tokens.Skip(end)
	}
	in.Operands, in.Attachments = tokens[:end:end], tokens[end:]
	return in
}

func startsAttachment(tokens Tokens) bool {
	return len(tokens) > 1 && tokens[0].Text == "," && tokens[1].Kind == Metadata
}

// IsFastMathFlag reports whether a word is one of the flags that only floating-point values may carry.
func IsFastMathFlag(word string) bool {
	switch word {
	case "fast", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc":
		return true
	}
	return false
}

func isIntegerFlag(word string) bool {
	switch word {
	case "nsw", "nuw", "exact", "nneg", "disjoint", "samesign":
		return true
	}
	return false
}

// String prints the instruction as a line.
func (in Instruction) String() string {
	head := strings.Join(append([]string{in.Opcode}, in.Flags...), " ")
	if in.Result != "" {
		head = in.Result + " = " + head
	}
	return strings.TrimRight("  "+head+" "+in.Operands.Text(), " ") + in.Attachments.String()
}

// Attachment returns the node that is attached under a name such as "!dbg", or nothing.
func (in Instruction) Attachment(name string) string {
	if i := in.Attachments.Index(name); i >= 0 {
		return in.Attachments.At(i + 1)
	}
	return ""
}

// Callee returns the function that a direct call names, and its arguments with their types.
func (in Instruction) Callee() (name string, arguments []Tokens) {
	if in.Opcode != "call" && in.Opcode != "invoke" {
		return "", nil
	}
	for i := 0; i < len(in.Operands); i = in.Operands.Skip(i) {
		if in.Operands[i].Kind == Global && in.Operands.At(i+1) == "(" {
			return in.Operands[i].Text, in.Operands.Inside(i + 1).Split(",")
		}
	}
	return "", nil
}
