; RUN: warpcc-aligned-inputs
target triple = "nvptx64-nvidia-cuda"

; An address can be made again from many bits, but not from few.
; CHECK: @kernel(ptr noalias readonly %tested, ptr noalias %rounded, ptr noalias %escapes, ptr noalias %volatile, ptr %aliased)
define ptx_kernel void @kernel(ptr noalias %tested, ptr noalias %rounded, ptr noalias %escapes, ptr noalias %volatile, ptr %aliased) {
  %bits = ptrtoint ptr %tested to i64
  %low = and i64 %bits, 15
  %x = load i64, ptr %tested
  %all = ptrtoint ptr %rounded to i64
  %high = and i64 %all, -16
  %again = inttoptr i64 %high to ptr
  store i64 %low, ptr %again
  store ptr %escapes, ptr %again
  %y = load volatile i64, ptr %volatile
  %z = load i64, ptr %aliased
  ret void
}

; CHECK: @function(ptr noalias %p)
define i32 @function(ptr noalias %p) {
  %x = load i32, ptr %p
  ret i32 %x
}
