; RUN: warpcc-managed-on-device
target triple = "nvptx64-nvidia-cuda"

; CHECK: @shared = addrspace(1) global i32 1{{$}}
; CHECK: @placed = addrspace(1) global i32 2, section "other"
@shared = addrspace(1) global i32 1, section "cuda.managed"
@placed = addrspace(1) global i32 2, section "other"

; CHECK: !nvvm.annotations = !{!0}
; CHECK: !0 = !{ptr addrspace(1) @shared, !"managed", i32 1}
