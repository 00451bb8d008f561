package matrix

import (
	"fmt"
	"slices"
	"strings"
)

// standardHeaders lists the headers that a standard has, in alphabetical order.
func standardHeaders(year int) []string {
	headers := strings.Fields(`algorithm any array atomic bitset charconv chrono codecvt complex condition_variable deque
		exception execution filesystem forward_list fstream functional future initializer_list iomanip ios iosfwd iostream
		istream iterator limits list locale map memory memory_resource mutex new numeric optional ostream queue random ratio
		regex scoped_allocator set shared_mutex sstream stack stdexcept streambuf string string_view strstream system_error
		thread tuple type_traits typeindex typeinfo unordered_map unordered_set utility valarray variant vector`)
	for _, name := range strings.Fields(`assert ctype errno fenv float inttypes limits locale math setjmp signal stdarg
		stddef stdint stdio stdlib string time uchar wchar wctype`) {
		headers = append(headers, "c"+name, name+".h")
	}
	headers = append(headers, "complex.h", "iso646.h", "stdalign.h", "stdbool.h", "tgmath.h")
	if year == 17 {
		headers = append(headers, "ccomplex", "ciso646", "cstdalign", "cstdbool", "ctgmath")
	}
	if year >= 20 {
		headers = append(headers, strings.Fields(`barrier bit compare concepts coroutine format latch numbers ranges
			semaphore source_location span stop_token syncstream version`)...)
	}
	if year >= 23 {
		headers = append(headers, strings.Fields(`expected flat_map flat_set generator mdspan print spanstream stacktrace
			stdatomic.h stdfloat`)...)
	}
	slices.Sort(headers)
	return headers
}

// cudaHeaders bring in CCCL, which is slow to parse, only where the library is largest. Thrust covers it in C++17.
func cudaHeaders(year int) []string {
	headers := []string{"cuda_runtime.h", "cuComplex.h", "cuda_fp16.h"}
	if year >= 23 {
		headers = append(headers, "cooperative_groups.h")
	}
	return headers
}

// includeAll is a source that includes the headers, as far as the library has them yet, and has a kernel.
func includeAll(d dialect, headers ...string) string {
	var text strings.Builder
	if d.gnu {
		text.WriteString("#ifdef __STRICT_ANSI__\n#error the GNU dialect did not take effect\n#endif\n")
	}
	for _, header := range headers {
		fmt.Fprintf(&text, "#if __has_include(<%[1]s>)\n#include <%[1]s>\n#endif\n", header)
	}
	text.WriteString("__global__ void kernel(float *x) { x[threadIdx.x] = sqrtf(*x); }\n")
	return text.String()
}
