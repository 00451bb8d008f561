; FAIL: warpcc-wide-operations
target triple = "nvptx64-nvidia-cuda"

; CHECK: error: {{.*}} the operation 'maximum' is not available for long double and __float128
define fp128 @unknown(fp128 %q) {
  %larger = call fp128 @llvm.maximum.f128(fp128 %q, fp128 %q)
  ret fp128 %larger
}
