; RUN: warpcc-block-copies
target triple = "nvptx64-nvidia-cuda"

; All is read before anything is written, and each side keeps its own alignment.
; CHECK-LABEL: @small(
; CHECK: load i64, ptr {{.*}}, align 8
; CHECK: load i16, ptr {{.*}}, align 8
; CHECK: load i8, ptr {{.*}}, align 2
; CHECK: store i64 {{.*}}, align 1
; CHECK: store i16 {{.*}}, align 1
; CHECK: store i8 {{.*}}, align 1
; CHECK-NEXT: ret void
define void @small(ptr %to, ptr %from) {
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr align 8 %from, i64 11, i1 false)
  ret void
}

; CHECK-LABEL: @fill(
; CHECK: mul i32 {{.*}}, 16843009
; CHECK: store i32
; CHECK-NEXT: ret void
define void @fill(ptr %to, i8 %byte) {
  call void @llvm.memset.p0.i64(ptr align 4 %to, i8 %byte, i64 4, i1 false)
  ret void
}

; CHECK-LABEL: @large(
; CHECK: mul nuw i64 {{.*}}, 128
; CHECK-COUNT-16: load i64
; CHECK-COUNT-16: store i64
; CHECK: icmp eq i64 {{.*}}, 5
; CHECK-NEXT: br {{.*}} !llvm.loop
; CHECK: ptr %from, i64 640
; CHECK: load i32
; CHECK: store i32
; CHECK-NEXT: ret void
define void @large(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %to, ptr align 8 %from, i64 644, i1 false)
  ret void
}

; CHECK-LABEL: @kept(
; CHECK-NEXT: @llvm.memcpy{{.*}} i64 %n,
; CHECK-NEXT: @llvm.memcpy{{.*}} i1 true)
; CHECK-NEXT: @llvm.memmove{{.*}} i64 17,
define void @kept(ptr %to, ptr %from, i64 %n) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %n, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 4, i1 true)
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 17, i1 false)
  ret void
}
