; RUN: warpcc-mixed-strides
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @mixed
; CHECK: mul nsw i64 %index, 8
; CHECK: %byte = getelementptr inbounds i8, ptr %p, i64 %index
define i8 @mixed(ptr %p, i32 %i) {
  %index = sext i32 %i to i64
  %word = getelementptr inbounds i64, ptr %p, i64 %index
  %first = load i8, ptr %word, align 2
  %byte = getelementptr inbounds i8, ptr %p, i64 %index
  %next = getelementptr inbounds i8, ptr %byte, i64 1
  %second = load i8, ptr %next
  %sum = add i8 %first, %second
  ret i8 %sum
}

; CHECK-LABEL: @narrow
; CHECK: zext i8 %i to i32
; CHECK: zext i8 %j to i32
define void @narrow(ptr %p, i8 %i, i8 %j) {
  %from = zext i8 %i to i64
  %source = getelementptr float, ptr %p, i64 %from
  %value = load float, ptr %source
  %to = zext i8 %j to i64
  %target = getelementptr float, ptr %p, i64 %to
  store float %value, ptr %target
  ret void
}

; CHECK-LABEL: @alike
; CHECK-NOT: mul
define float @alike(ptr %p, i64 %i, i64 %j) {
  %row = getelementptr [33 x float], ptr %p, i64 %i
  %cell = getelementptr float, ptr %row, i64 %j
  %x = load float, ptr %cell
  %top = getelementptr i32, ptr %p, i64 %j
  %y = load float, ptr %top
  %other = getelementptr float, ptr %p, i64 %i
  store float %x, ptr %other
  ret float %y
}
