; RUN: warpcc-defined-parameters
; RUN(COPY): warpcc-copy-parameters
target triple = "nvptx64-nvidia-cuda"

%pair = type { i32, i32 }
declare void @change(ptr)

; CHECK: @kernel(ptr noundef %p, i32 %n)
define ptx_kernel void @kernel(ptr %p, i32 %n) {
  ret void
}

; CHECK: @function(ptr byval(%pair) %p)
; COPY-LABEL: @function(
; COPY-NEXT: call void @change(ptr %p)
define void @function(ptr byval(%pair) %p) {
  call void @change(ptr %p)
  ret void
}

; COPY: @overwrites(ptr readonly byval(%pair) align 4 %p)
; COPY-NOT: alloca
; COPY-NOT: store
define ptx_kernel void @overwrites(ptr writeonly initializes((0, 4)) byval(%pair) align 4 %p) {
  store i32 1, ptr %p
  ret void
}

; COPY-LABEL: @escapes(
; COPY-NEXT: [[OWN:%.*]] = alloca %pair, align 32
; COPY-NEXT: @llvm.memcpy{{.*}}(ptr align 32 [[OWN]], ptr align 32 %changed, i64 8,
; COPY-NEXT: @change(ptr [[OWN]])
; COPY-NEXT: @change(ptr %read)
; COPY-NEXT: @change(ptr %constant)
define ptx_kernel void @escapes(ptr byval(%pair) align 32 %changed, ptr readonly byval(%pair) %read, ptr byval(%pair) "nvvm.grid_constant" %constant) {
  call void @change(ptr %changed)
  call void @change(ptr %read)
  call void @change(ptr %constant)
  ret void
}
