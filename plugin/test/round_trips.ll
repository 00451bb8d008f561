; RUN: warpcc-round-trips<fast-long-double=80>,function(adce)
; RUN(EXACT): warpcc-round-trips
target triple = "nvptx64-nvidia-cuda"

declare i128 @__warpcc_to_f80_f64(double) memory(none) nounwind willreturn
declare double @__warpcc_to_f64_f80(i128) memory(none) nounwind willreturn
declare double @__warpcc_to_odd_f64_f80(i128) memory(none) nounwind willreturn
declare double @__warpcc_to_f64_f128(i128)

; CHECK-LABEL: @direct(
; CHECK-NEXT: fadd double %x, %x
; EXACT: %sum = fadd double %back, %odd
define double @direct(double %x) {
  %wide = call i128 @__warpcc_to_f80_f64(double %x)
  %back = call double @__warpcc_to_f64_f80(i128 %wide)
  %odd = call double @__warpcc_to_odd_f64_f80(i128 %wide)
  %sum = fadd double %back, %odd
  ret double %sum
}

; The constant is 1.
; CHECK-LABEL: @accumulate(
; CHECK: [[SUM:%.*]] = phi double [ 1.000000e+00, %entry ], [ %next, %body ]
; CHECK-NOT: call
; CHECK: done:
; CHECK-NEXT: [[LAST:%.*]] = freeze double [[SUM]]
; CHECK-NEXT: call i128 @__warpcc_to_f80_f64(double [[LAST]])
define i128 @accumulate(double %x, i1 %more) {
entry:
  br label %loop
loop:
  %sum = phi i128 [ u0x3FFF8000000000000000, %entry ], [ %wide, %body ]
  br i1 %more, label %body, label %done
body:
  %narrow = call double @__warpcc_to_f64_f80(i128 %sum)
  %next = fadd double %narrow, %x
  %wide = call i128 @__warpcc_to_f80_f64(double %next)
  br label %loop
done:
  ret i128 %sum
}

; A stored value keeps all its bits where it is only copied.
; CHECK-LABEL: @partly_stored(
; CHECK: [[SAFE:%.*]] = freeze i128 %stored
; CHECK-NEXT: [[NARROW:%.*]] = call double @__warpcc_to_f64_f80(i128 [[SAFE]])
; CHECK: [[TWIN:%.*]] = phi double [ [[NARROW]], %entry ], [ [[NARROW]], %entry ], [ %x, %compute ]
; CHECK: store i128 %either
; CHECK: %odd = call double @__warpcc_to_odd_f64_f80(i128 %either)
; CHECK: fadd double [[TWIN]], %odd
define double @partly_stored(i128 %stored, double %x, i32 %way, ptr %p) {
entry:
  switch i32 %way, label %compute [ i32 0, label %join
                                    i32 1, label %join ]
compute:
  %wide = call i128 @__warpcc_to_f80_f64(double %x)
  br label %join
join:
  %either = phi i128 [ %stored, %entry ], [ %stored, %entry ], [ %wide, %compute ]
  store i128 %either, ptr %p
  %narrow = call double @__warpcc_to_f64_f80(i128 %either)
  %odd = call double @__warpcc_to_odd_f64_f80(i128 %either)
  %sum = fadd double %narrow, %odd
  ret double %sum
}

; One constant has more digits than a double, and the other has bytes past its tenth.
; CHECK-LABEL: @kept(
; CHECK: store i128 %precise
; CHECK: store i128 %filled
; CHECK: call double @__warpcc_to_f64_f128(i128 %wide)
define double @kept(double %x, i1 %c, ptr %p) {
  %wide = call i128 @__warpcc_to_f80_f64(double %x)
  %precise = select i1 %c, i128 %wide, i128 u0x3FFF8000000000000001
  store i128 %precise, ptr %p
  %filled = select i1 %c, i128 %wide, i128 u0x13FFF8000000000000000
  store i128 %filled, ptr %p
  %punned = call double @__warpcc_to_f64_f128(i128 %wide)
  ret double %punned
}
