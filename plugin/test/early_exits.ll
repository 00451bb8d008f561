; RUN: warpcc-early-exits
target triple = "nvptx64-nvidia-cuda"

declare void @work(ptr)

; CHECK-LABEL: @straight(
; CHECK: leave:
; CHECK-NEXT: store i32 2, ptr %way
; CHECK-NEXT: @llvm.lifetime.end.p0(ptr %local)
; CHECK-NEXT: br label %out
; CHECK: stay:
; CHECK-NEXT: store i32 0, ptr %way
; CHECK-NEXT: @llvm.lifetime.end.p0(ptr %local)
; CHECK-NEXT: br label %top
; CHECK-NOT: switch
define void @straight(i1 %c) {
entry:
  %way = alloca i32
  %local = alloca i32
  br label %top
top:
  call void @llvm.lifetime.start.p0(ptr %local)
  br i1 %c, label %leave, label %stay
leave:
  store i32 2, ptr %way
  br label %cleanup
stay:
  store i32 0, ptr %way
  br label %cleanup
cleanup:
  call void @llvm.lifetime.end.p0(ptr %local)
  %chosen = load i32, ptr %way
  switch i32 %chosen, label %out [ i32 0, label %top ]
out:
  ret void
}

; CHECK-LABEL: @destructor(
; CHECK: store i32 2, ptr %way
; CHECK-NEXT: br label %cleanup
define void @destructor() {
  %way = alloca i32
  %local = alloca i32
  store i32 2, ptr %way
  br label %cleanup
cleanup:
  call void @llvm.lifetime.end.p0(ptr %local)
  call void @work(ptr %way)
  %chosen = load i32, ptr %way
  switch i32 %chosen, label %out [ i32 0, label %cleanup ]
out:
  ret void
}

; CHECK-LABEL: @other_variable(
; CHECK: store i32 2, ptr %local
; CHECK-NEXT: br label %cleanup
define void @other_variable(ptr %way) {
  %local = alloca i32
  store i32 2, ptr %local
  br label %cleanup
cleanup:
  call void @llvm.lifetime.end.p0(ptr %local)
  %chosen = load i32, ptr %way
  switch i32 %chosen, label %out [ i32 0, label %cleanup ]
out:
  ret void
}
