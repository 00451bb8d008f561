; RUN: warpcc-asm-effects
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @hidden(
; CHECK-NEXT: asm sideeffect "mov.u32 $0, %clock;", "=r,~{memory}"() #[[ANY:[0-9]+]]
; CHECK-NEXT: asm sideeffect "add.cc.u32
; CHECK-NEXT: asm sideeffect "mov.u32 $0, outer;"
; CHECK-NEXT: asm sideeffect "atom.add
; CHECK-NEXT: asm sideeffect "ld.volatile
; CHECK-NEXT: asm "ld.u32 $0, [$1];", "=r,l,~{memory}"(ptr %p) #[[READS:[0-9]+]]
define void @hidden(i32 %x, ptr %p) {
  call i32 asm "mov.u32 $0, %clock;", "=r"() memory(none)
  call i32 asm "add.cc.u32 $0, $1, $1;", "=r,r"(i32 %x) memory(none)
  call i32 asm "mov.u32 $0, outer;", "=r"() memory(none)
  call i32 asm "atom.add.u32 $0, [$1], 1;", "=r,l"(ptr %p) memory(none)
  call i32 asm "ld.volatile.u32 $0, [$1];", "=r,l"(ptr %p) memory(none)
  call i32 asm "ld.u32 $0, [$1];", "=r,l"(ptr %p) memory(none)
  ret void
}

; CHECK-LABEL: @pure(
; CHECK-NEXT: asm "mov.u32 $0, %laneid;", "=r"() #[[PURE:[0-9]+]]
; CHECK-NEXT: asm "ld.global.nc{{.*}} #[[PURE]]
; CHECK-NEXT: asm "{ .reg{{.*}} #[[PURE]]
; CHECK-NEXT: asm "not.b32{{.*}} #[[PURE]]
define void @pure(i32 %x, ptr %p) {
  call i32 asm "mov.u32 $0, %laneid;", "=r"() memory(none)
  call i32 asm "ld.global.nc.u32 $0, [$1];", "=r,l"(ptr %p) memory(none)
  call i32 asm "{ .reg .pred p<2>; setp.eq.u32 p1, $1, 0; @p1 mov.u32 $0, 1; }", "=r,r"(i32 %x) memory(none)
  call i32 asm "not.b32 $0, $1; // st [x]", "=r,r"(i32 %x) memory(none)
  ret void
}

; CHECK-LABEL: @bool(
; CHECK: "mov.u32 $0, $1;", "=r,n"(i32 1)
define i32 @bool() {
  %one = call i32 asm "mov.u32 $0, $1;", "=r,n"(i1 true) memory(none)
  ret i32 %one
}

; CHECK-DAG: #[[ANY]] = { memory(readwrite) }
; CHECK-DAG: #[[READS]] = { memory(read) }
; CHECK-DAG: #[[PURE]] = { memory(none) }
