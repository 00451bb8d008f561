package check

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"warpcc/internal/report/diag"
)

// drawTypes makes records that hold earlier types and point to any record, themselves included.
func drawTypes(t *rapid.T) []Type {
	types := []Type{{Name: "int", Kind: Integer, Size: 4}, {Name: "double", Kind: Float, Size: 8, Precision: 53}}
	total := len(types) + 2*rapid.IntRange(1, 6).Draw(t, "records")
	for len(types) < total {
		types = append(types, Type{Name: "... *", Kind: Pointer, Size: 8, Element: TypeID(1 + 2*rapid.IntRange(1, total/2-1).Draw(t, "pointee"))})
		record := Type{Name: fmt.Sprint("S", len(types)), Kind: Record}
		for i, member := range rapid.SliceOfN(rapid.IntRange(0, len(types)-1), 1, 4).Draw(t, "members") {
			record.Members = append(record.Members, Member{Name: fmt.Sprint("m", i), Type: TypeID(member), Offset: 8 * record.Size})
			record.Size += types[member].Size
		}
		types = append(types, record)
	}
	return types
}

// compareLast passes the last type to a kernel.
func compareLast(host, device []Type) []diag.Message {
	summary := func(types []Type) Summary {
		return Summary{Types: types, Kernels: []Kernel{{Symbol: "k", Parameters: []Member{{Name: "p", Type: TypeID(len(types) - 1)}}}}}
	}
	return Compare("k.cu", summary(host), []Device{{"sm_90", summary(device)}}, Policy{On: Warnings()})
}

func reachable(types []Type, from TypeID, seen map[TypeID]bool) map[TypeID]bool {
	if !seen[from] {
		seen[from] = true
		if types[from].Kind == Pointer {
			reachable(types, types[from].Element, seen)
		}
		for _, member := range types[from].Members {
			reachable(types, member.Type, seen)
		}
	}
	return seen
}

func TestEqualTypesAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		types := drawTypes(t)
		if messages := compareLast(types, types); len(messages) > 0 {
			t.Fatal(messages)
		}
	})
}

func TestMovedMemberIsReportedExactlyIfTheKernelCanReachIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		host := drawTypes(t)
		changed := TypeID(1 + 2*rapid.IntRange(1, len(host)/2-1).Draw(t, "record"))
		device := slices.Clone(host)
		device[changed].Members = slices.Clone(host[changed].Members)
		device[changed].Members[0].Offset += 8
		messages := compareLast(host, device)
		if want := reachable(host, TypeID(len(host)-1), map[TypeID]bool{})[changed]; (len(messages) > 0) != want {
			t.Fatalf("reachable: %v; messages: %v", want, messages)
		}
		for _, message := range messages {
			if !strings.Contains(message.Text, "m0' is at offset 0 on the host but at offset 1 on sm_90") {
				t.Fatal(message.Text)
			}
		}
	})
}

// A type that doubles at each level has 2^60 members.
func TestEachTypeIsComparedOnce(t *testing.T) {
	types := []Type{{Name: "char", Kind: Integer, Size: 1}}
	for i := range 60 {
		size := types[i].Size
		types = append(types, Type{Kind: Record, Size: 2 * size, Members: []Member{{Name: "a", Type: TypeID(i)}, {Name: "b", Type: TypeID(i), Offset: 8 * size}}})
	}
	if messages := compareLast(types, types); len(messages) > 0 {
		t.Fatal(messages)
	}
}
