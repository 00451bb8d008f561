// Command generate writes the sources of a generated program to a directory, and prints its flags.
//
//	go run ./tests/generator/cmd/generate [-seed N] [-kernels N] [-only NUMBER,FAMILY...] DIR
package main

import (
	"flag"
	"fmt"
	"os"
	"strings"

	"warpcc/tests/generator"
)

func main() {
	seed := flag.Uint("seed", 0, "chooses the program and its flags")
	kernels := flag.Int("kernels", generator.KernelsInLongProgram, "how many to generate")
	only := flag.String("only", "", "keeps only the kernels with these numbers or families")
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: generate [OPTION...] DIR")
		flag.PrintDefaults()
		os.Exit(2)
	}
	program := generator.Generate(int(*seed), *kernels).Only(*only)
	if err := program.Write(flag.Arg(0)); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
	fmt.Println(strings.Join(program.Flags, " "))
}
