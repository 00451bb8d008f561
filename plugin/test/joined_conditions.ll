; RUN: warpcc-joined-conditions
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[BOTH:%.*]] = call i1 asm "mov.pred $0, $1;", "=b,b"(i1 %both)
; CHECK-NEXT: %masked = select i1 [[BOTH]]
; CHECK-NEXT: %plain = select i1 %a
define float @mask(i1 %a, i1 %b, float %x) {
  %both = select i1 %a, i1 %b, i1 false
  %masked = select i1 %both, float %x, float 0.0
  %plain = select i1 %a, float %masked, float 1.0
  ret float %plain
}
