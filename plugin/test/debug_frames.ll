; RUN: warpcc-debug-frames
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @recurs(
; CHECK-NOT: %local
; CHECK: %escapes = alloca
define internal void @recurs(i32 %n, ptr %p) noinline optnone {
  %local = alloca i32
  %escapes = alloca i32
  store i32 %n, ptr %local
  %again = load i32, ptr %local
  call void @recurs(i32 %again, ptr %escapes)
  ret void
}

; CHECK-LABEL: @through_pointer(
; CHECK-NOT: alloca
define void @through_pointer(ptr %function) noinline optnone {
  %local = alloca ptr
  store ptr %function, ptr %local
  call void %function(ptr %function)
  ret void
}

; CHECK-LABEL: @prints(
; CHECK-NEXT: %local = alloca
define void @prints(i32 %n) noinline optnone {
  %local = alloca i32
  store i32 %n, ptr %local
  call i32 @vprintf(ptr null, ptr null)
  call void @recurs(i32 %n, ptr null)
  ret void
}

declare i32 @vprintf(ptr, ptr)
