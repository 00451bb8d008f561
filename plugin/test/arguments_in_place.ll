; RUN: warpcc-arguments-in-place
target triple = "x86_64-unknown-linux-gnu"

; CHECK-NOT: warpcc.argument.in.place
declare void @warpcc.argument.in.place(ptr, ptr)
declare void @construct(ptr)
declare void @take(ptr, ptr)

; CHECK-LABEL: @caller(
; CHECK-NOT: %returned
; CHECK-NOT: warpcc.argument.in.place
; CHECK: call void @take(ptr %ahead, ptr %plain)
define void @caller() {
  %ahead = alloca i64
  %returned = alloca i64
  %plain = alloca i64
  call void @construct(ptr %ahead)
  call void @warpcc.argument.in.place(ptr %returned, ptr %ahead)
  call void @construct(ptr %plain)
  call void @take(ptr %returned, ptr %plain)
  ret void
}
