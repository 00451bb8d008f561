; RUN: warpcc-wrapping-intrinsics
target triple = "nvptx64-nvidia-cuda"

; CHECK: %product = mul i32
define i32 @__nv_mul24(i32 %x, i32 %y) {
  %product = mul nsw i32 %x, %y
  ret i32 %product
}

; CHECK: %exponent = sub nsw i32
define i32 @__nv_ilogbf(float %x) {
  %bits = bitcast float %x to i32
  %exponent = sub nsw i32 %bits, 127
  ret i32 %exponent
}

; CHECK: %square = mul nsw i32
define i32 @users(i32 %x) {
  %square = mul nsw i32 %x, %x
  ret i32 %square
}
