; RUN: warpcc-object-arguments
target triple = "nvptx64-nvidia-cuda"

%struct.Plain = type { i32 }
%struct.Owner = type { ptr }

; CHECK: declare void @take(ptr byval(%struct.Plain) align 4, ptr align 8, ptr byval({ float, float }) align 4, ptr noalias)
declare void @take(ptr noalias byval(%struct.Plain) align 4, ptr byval(%struct.Owner) align 8, ptr byval({ float, float }) align 4, ptr noalias)

; A kernel's arguments arrive as bytes, whatever their class.
; CHECK: @kernel(ptr byval(%struct.Plain) %plain, ptr byval(%struct.Owner) %owner, ptr %unknown)
; CHECK-NEXT: call void %unknown(ptr byval(%struct.Plain) %plain, ptr %owner)
define ptx_kernel void @kernel(ptr noalias byval(%struct.Plain) %plain, ptr byval(%struct.Owner) %owner, ptr %unknown) {
  call void %unknown(ptr noalias byval(%struct.Plain) %plain, ptr byval(%struct.Owner) %owner)
  ret void
}
