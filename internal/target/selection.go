package target

// Selection is the GPU code that a command line asks for, before the toolkit is known.
type Selection struct {
	Arch     string   // -arch, as written
	Codes    []string // -code
	Gencodes []Gencode
}

// Gencode is one -gencode option.
type Gencode struct {
	Arch  string
	Codes []string
}
