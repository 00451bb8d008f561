package foreign

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestUndefinedNames(t *testing.T) {
	printed := "ld.lld: error: undefined symbol: c10::detail::torchCheckFail(char const*, std::__1::basic_string<char> const&)\n" +
		"main.cu:(.text+0x1): undefined reference to `at::name[abi:cxx11](int)'\n" +
		"ld.lld: error: undefined symbol: std::vector<int, std::allocator<int>> ns::make<std::pair<int, int>>(void (*)())\n" +
		"ld.lld: error: undefined reference: std::cout@GLIBCXX_3.4\n" +
		"ld.lld: error: undefined symbol: at::Tensor::operator<<(int)\n" +
		"ld.lld: error: undefined symbol: operator new(unsigned long)\n" +
		"ld.lld: error: duplicate symbol: main\n"
	want := []string{"14torchCheckFail", "4cout", "4make", "4name", "6Tensor"}
	if got := undefinedNames(printed); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLinkedFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"lib/liba.a": "", "lib/liba.so": "", "lib/exact.a": "", "list": `"my dir/b.o" -la`} {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	got := linkedFiles([]string{"-o", "program", "@list", "-Wl,--no-as-needed,c.so", "-l:exact.a", "-L", "lib", "-lno_such_library"})
	if want := []string{"c.so", "lib/exact.a", "lib/liba.so", "my dir/b.o"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
