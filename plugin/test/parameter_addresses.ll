; RUN: warpcc-parameter-addresses
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @chosen(
; CHECK-NEXT: [[B:%.*]] = alloca [12 x i32], align 16
; CHECK-NEXT: [[A:%.*]] = alloca [12 x i32], align 4
; CHECK-DAG: call void @llvm.memcpy.p0.p0.i64(ptr align 16 [[B]], ptr align 16 %b, i64 48,
; CHECK-DAG: call void @llvm.memcpy.p0.p0.i64(ptr align 4 [[A]], ptr align 4 %a, i64 48,
; CHECK: %field = getelementptr i8, ptr [[B]], i64 4
; CHECK-NEXT: select i1 %which, ptr [[A]], ptr %field
define i32 @chosen(i1 %which, ptr byval([12 x i32]) align 4 %a, ptr byval([12 x i32]) align 16 %b) {
  %field = getelementptr i8, ptr %b, i64 4
  %either = select i1 %which, ptr %a, ptr %field
  %value = load i32, ptr %either
  ret i32 %value
}

; CHECK-LABEL: @accessed(
; CHECK-NOT: alloca
define i32 @accessed(ptr byval([12 x i32]) align 4 %a, i64 %i) {
  %cell = getelementptr i32, ptr %a, i64 %i
  store i32 1, ptr %cell
  %value = call i32 @accessed(ptr byval([12 x i32]) align 4 %a, i64 0)
  ret i32 %value
}

; CHECK-LABEL: @kernel(
; CHECK-NOT: alloca
define ptx_kernel void @kernel(ptr byval([12 x i32]) align 4 %a, ptr %out) {
  store ptr %a, ptr %out
  ret void
}
