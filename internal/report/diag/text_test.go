package diag

import "testing"

func TestDemangleNvccPrivateNames(t *testing.T) {
	for symbol, want := range map[string]string{
		"__nv_static_25__f4510a67_4_a_cu_3ecce0c0__Z2skPi": "sk(int*)",
		"__nv_static_25__f4510a67_4_a_cu_3ecce0c0_counter": "counter",
		"__nv_static_99_short":                             "__nv_static_99_short",
	} {
		if got := Demangle(symbol); got != want {
			t.Errorf("Demangle(%q) = %q, want %q", symbol, got, want)
		}
	}
}
