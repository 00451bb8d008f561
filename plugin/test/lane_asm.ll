; RUN: warpcc-lane-asm
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @one_thread(
; CHECK-NEXT: (i32 %x){{$}}
; CHECK-NEXT: (ptr %p){{$}}
define void @one_thread(i32 %x, ptr %p) {
  call i32 asm "{ .reg .pred p; setp.eq.u32 p, $1, 0;\0A @p add.f16x2 $0, $1, $1; }", "=r,r"(i32 %x) convergent
  call i32 asm "ld.global.nc.u32 $0, [$1];", "=r,l"(ptr %p) convergent
  ret void
}

; CHECK-LABEL: @whole_warp(
; CHECK-COUNT-4: asm {{.*}} #0
; CHECK: #0 = { convergent }
define void @whole_warp(i32 %x, ptr %p) {
  call i32 asm "add.u32 $0, $1, 1; shfl.sync.idx.b32 $0, $0, 0, 31, -1;", "=r,r"(i32 %x) convergent
  call i32 asm "ldmatrix.sync.aligned.m8n8.x1.b16 {$0}, [$1];", "=r,l"(ptr %p) convergent
  call i32 asm "movmatrix.sync.aligned.m8n8.trans.b16 $0, $1;", "=r,r"(i32 %x) convergent
  call void asm "@p bar.sync 0;", ""() convergent
  ret void
}
