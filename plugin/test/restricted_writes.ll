; RUN: warpcc-withhold-restrict
; RUN(RESTORE): warpcc-withhold-restrict,warpcc-restore-restrict
target triple = "nvptx64-nvidia-cuda"

; CHECK: @waits(ptr "warpcc.restrict" %out, ptr "warpcc.restrict" %in, ptr %plain)
; RESTORE: @waits(ptr "warpcc.restrict" %out, ptr noalias %in, ptr %plain)
define void @waits(ptr noalias %out, ptr noalias %in, ptr %plain) {
  %x = load i32, ptr %in
  %cell = getelementptr i32, ptr %out, i32 %x
  store i32 1, ptr %cell
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  ret void
}

; CHECK: @caller(ptr noalias sret(i32) %result, ptr "warpcc.restrict" %p)
; RESTORE: @caller(ptr noalias sret(i32) %result, ptr "warpcc.restrict" %p)
define void @caller(ptr noalias sret(i32) %result, ptr noalias %p) {
  call void @waits(ptr %p, ptr null, ptr null)
  ret void
}

; CHECK: @in_ptx(ptr "warpcc.restrict" %p)
define void @in_ptx(ptr noalias %p) {
  call void asm sideeffect "fence.sc.gpu;", ""()
  ret void
}

; CHECK: @releases(ptr "warpcc.restrict" %p,
define void @releases(ptr noalias %p, ptr %flag) {
  store atomic i32 1, ptr %flag release, align 4
  ret void
}

; CHECK: @through_pointer(ptr "warpcc.restrict" %p,
define void @through_pointer(ptr noalias %p, ptr %function) {
  call void %function()
  ret void
}

; CHECK: @other_file(ptr "warpcc.restrict" %p)
define void @other_file(ptr noalias %p) {
  call void @named_in_c()
  ret void
}

; CHECK: @never_waits(ptr noalias %p)
define void @never_waits(ptr noalias %p) {
  atomicrmw add ptr %p, i32 1 monotonic
  call i32 @vprintf(ptr null, ptr null)
  call i32 @__nvvm_reflect(ptr null)
  call double @logb(double 1.0)
  call i32 @llvm.nvvm.read.ptx.sreg.clock()
  ret void
}

declare void @named_in_c()
declare i32 @vprintf(ptr, ptr)
declare i32 @__nvvm_reflect(ptr)
declare double @logb(double) memory(none)
