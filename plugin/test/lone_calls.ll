; RUN: function(loop-unroll<O3>),warpcc-lone-calls
target triple = "nvptx64-nvidia-cuda"

; Unrolling makes the functions large.
; CHECK: define internal void @once(ptr %p) #[[ALWAYS:[0-9]+]] {
define internal void @once(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 1000
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

; CHECK: define internal void @twice(ptr %p) {
define internal void @twice(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 1000
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

; CHECK: define internal void @in_recursion(ptr %p) {
define internal void @in_recursion(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 1000
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

; CHECK: define internal void @small() {
define internal void @small() {
  ret void
}

define internal void @recurs(ptr %p) {
  call void @in_recursion(ptr %p)
  call void @recurs(ptr %p)
  ret void
}

define ptx_kernel void @kernel(ptr %p) {
  call void @once(ptr %p)
  call void @twice(ptr %p)
  call void @twice(ptr %p)
  call void @small()
  call void @recurs(ptr %p)
  ret void
}

; CHECK: #[[ALWAYS]] = { alwaysinline }
!0 = distinct !{!0, !{!"llvm.loop.unroll.full"}}
