; RUN: warpcc-host-leftovers
target triple = "x86_64-unknown-linux-gnu"

; CHECK-NOT: @table
; CHECK: @unread = internal global i32 7
; CHECK-NOT: @table
@table = linkonce_odr constant ptr @elsewhere
@unread = internal global i32 7

; CHECK-NOT: @elsewhere
declare void @elsewhere()

; CHECK: define linkonce_odr void @called()
define linkonce_odr void @called() {
  ret void
}

; CHECK: define void @exported()
define void @exported() {
  call void @called()
  ret void
}
