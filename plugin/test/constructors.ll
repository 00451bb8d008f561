; RUN: warpcc-constructors
target triple = "x86_64-unknown-linux-gnu"

; The user's priority stays, and so does the place of what the front end did not mark.
; CHECK: @llvm.global_ctors = appending global [7 x
; CHECK-SAME: { i32 65535, ptr @__cuda_module_ctor, ptr null }
; CHECK-SAME: { i32 65535, ptr @cuda.managed.addresses, ptr null }
; CHECK-SAME: { i32 200, ptr @urgent, ptr null }
; CHECK-SAME: { i32 65535, ptr @second, ptr @key }
; CHECK-SAME: { i32 65535, ptr @first, ptr null }
; CHECK-SAME: { i32 65535, ptr @rest, ptr null }
; CHECK-SAME: { i32 65535, ptr @last, ptr null }
@llvm.global_ctors = appending global [7 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 200, ptr @urgent, ptr null },
  { i32, ptr, ptr } { i32 70000, ptr @first, ptr null },
  { i32, ptr, ptr } { i32 65537, ptr @second, ptr @key },
  { i32, ptr, ptr } { i32 65535, ptr @rest, ptr null },
  { i32, ptr, ptr } { i32 65535, ptr @last, ptr null },
  { i32, ptr, ptr } { i32 65535, ptr @cuda.managed.addresses, ptr null },
  { i32, ptr, ptr } { i32 65535, ptr @__cuda_module_ctor, ptr null }]
@key = global i32 0

declare void @urgent()
declare void @first()
declare void @second()
declare void @rest()
declare void @last()
declare void @cuda.managed.addresses()
declare void @__cuda_module_ctor()
