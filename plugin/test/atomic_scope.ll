; RUN: warpcc-atomic-scope
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @_ZL9atomicCASPiii(
; CHECK-NEXT: i32 1 syncscope("device") monotonic
; CHECK-NEXT: i32 1 seq_cst
define void @_ZL9atomicCASPiii(ptr %p) {
  cmpxchg ptr %p, i32 0, i32 1 monotonic monotonic
  cmpxchg ptr %p, i32 0, i32 1 seq_cst seq_cst
  ret void
}

; CHECK-LABEL: @_ZL15atomicCAS_blockPiii(
; CHECK-NEXT: i32 1 syncscope("block") monotonic
define void @_ZL15atomicCAS_blockPiii(ptr %p) {
  cmpxchg ptr %p, i32 0, i32 1 monotonic monotonic
  ret void
}

; CHECK-LABEL: @_ZL16atomicCAS_systemPiii(
; CHECK-NEXT: i32 1 monotonic
define void @_ZL16atomicCAS_systemPiii(ptr %p) {
  cmpxchg ptr %p, i32 0, i32 1 monotonic monotonic
  ret void
}
