; RUN: warpcc-hand-over
; RUN(STOP): warpcc-hand-over<stop>
; RUN(UNKNOWN): warpcc-hand-over<digest=/dev/null;known=0123>
; RUN(LOAD): warpcc-hand-over<load=anonymous_names.ll>
; FAIL(MISSING): warpcc-hand-over<load=missing.bc>
target triple = "nvptx64-nvidia-cuda"

; CHECK: define void @f()
; STOP-NOT: {{@f|@v}}
; UNKNOWN: call void asm sideeffect "", ""(), !srcloc
; LOAD-NOT: @f()
; LOAD: define internal ptx_kernel
; MISSING: cannot read missing.bc
@v = global ptr @f
define void @f() {
  call void asm sideeffect "", ""(), !srcloc !0
  ret void
}
!0 = !{i64 7}
