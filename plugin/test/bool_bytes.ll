; RUN: warpcc-bool-bytes
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @bool(
; CHECK-NEXT: %byte = load i8, ptr %p, align 1{{$}}
; CHECK-NEXT: [[WHOLE:%.*]] = sext i8 %byte to i32
; CHECK-NEXT: [[TRUE:%.*]] = icmp ne i8 %byte, 0
; CHECK: store i32 [[WHOLE]]
; CHECK: ret i1 [[TRUE]]
define i1 @bool(ptr %p) {
  %byte = load i8, ptr %p, !range !{i8 0, i8 2}, !noundef !{}
  %bit = trunc nuw i8 %byte to i1
  %number = zext i1 %bit to i32
  store i32 %number, ptr %p
  ret i1 %bit
}

; CHECK-LABEL: @lowest_bit(
; CHECK: %bit = trunc i8 %byte to i1
define i1 @lowest_bit(ptr %p) {
  %byte = load i8, ptr %p
  %bit = trunc i8 %byte to i1
  ret i1 %bit
}
