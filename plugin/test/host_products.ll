; RUN: warpcc-host-products
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @value(
; CHECK: %square = mul i32
; CHECK: %sum = add nsw i32
define i32 @value(i32 %i) {
  %square = mul nsw i32 %i, %i
  %sum = add nsw i32 %square, 1
  ret i32 %sum
}

; CHECK-LABEL: @index(
; CHECK: %row = mul nsw i32
; CHECK: %kept = mul i32
define i32 @index(ptr %a, i32 %i, i32 %n) {
  %row = mul nsw i32 %i, %n
  %at = add nsw i32 %row, 1
  %wide = sext i32 %at to i64
  %cell = getelementptr i32, ptr %a, i64 %wide
  store i32 0, ptr %cell
  %kept = mul nsw i32 %n, %n
  %other = getelementptr i32, ptr %a, i32 %kept
  store i32 0, ptr %other
  ret i32 %kept
}
