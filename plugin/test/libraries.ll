; RUN: warpcc-libraries<library=inputs/first_library.ll;library=inputs/second_library.ll>
; FAIL(MISSING): warpcc-libraries<library=inputs/missing.bc>
target triple = "nvptx64-nvidia-cuda"

; MISSING: error: cannot read inputs/missing.bc

; CHECK: define void @user(i128 %x) #[[MODES:[0-9]+]]
define void @user(i128 %x) "target-cpu"="sm_90" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  call float @__nv_sinf(float 1.0)
  call i128 @sinl(i128 %x)
  call i128 @cosl(i128 %x)
  call i128 @in_other_file(i128 %x)
  ret void
}

; CHECK: define i128 @cosl(i128 %own)
define i128 @cosl(i128 %own) {
  ret i128 %own
}

; CHECK: declare i128 @in_other_file(i128)
; CHECK-DAG: define internal float @__nv_sinf(float %first) #[[MODES]]
; CHECK-DAG: define internal float @__nv_cosf(float %second) #[[MODES]]
; CHECK-DAG: define internal i128 @sinl(i128 %second) #[[MODES]]
declare i128 @in_other_file(i128)
declare float @__nv_sinf(float)
declare i128 @sinl(i128)
