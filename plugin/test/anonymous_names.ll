; RUN: warpcc-anonymous-names
target triple = "nvptx64-nvidia-cuda"

; The host finds these by name.
; CHECK: @"_Z1vI3$_5E" = internal
@"_Z1vI3$_5E" = internal addrspace(1) global i32 0

; CHECK: define internal void @"_Z1fI3$_0Evv"()
define internal void @"_Z1fI3$_7Evv"() { ret void }
; Two that come to one name stay apart, and a digit after the number is not part of it.
; CHECK: define internal void @"_Z1fI3$_0Evv{{.+}}"()
define internal void @"_Z1fI4$_12Evv"() { ret void }
; CHECK: define internal void @"_ZN3$_03getEv"()
define internal void @"_ZN3$_43getEv"() { ret void }

; CHECK: define internal ptx_kernel void @"_Z1kI3$_7Evv"()
define internal ptx_kernel void @"_Z1kI3$_7Evv"() { ret void }
; CHECK: define void @"_Z1gI3$_7Evv"()
define void @"_Z1gI3$_7Evv"() { ret void }
