; RUN: warpcc-neighbour-offsets
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[LEFT:%.*]] = sext i32 %before to i64
; CHECK-NEXT: %left = getelementptr i32, ptr %a, i64 [[LEFT]]
; CHECK: [[OWN:%.*]] = sext i32 %i to i64
; CHECK-NEXT: %own = getelementptr i32, ptr %a, i64 [[OWN]]
; CHECK: %unsigned = getelementptr i32, ptr %a, i64 %z
; CHECK: %other = getelementptr i32, ptr %b, i64 %y
define void @neighbours(ptr %a, ptr %b, i32 %i) {
  %before = add nsw i32 %i, -1
  %x = zext nneg i32 %before to i64
  %left = getelementptr i32, ptr %a, i64 %x
  %y = zext nneg i32 %i to i64
  %own = getelementptr i32, ptr %a, i64 %y
  %z = zext i32 %before to i64
  %unsigned = getelementptr i32, ptr %a, i64 %z
  %other = getelementptr i32, ptr %b, i64 %y
  ret void
}
