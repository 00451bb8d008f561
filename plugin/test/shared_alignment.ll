; RUN: warpcc-shared-alignment
target triple = "nvptx64-nvidia-cuda"

@wide = addrspace(3) global [1024 x float] undef, align 16
@narrow = addrspace(3) global [1024 x float] undef, align 4

; CHECK: load float, ptr %row, align 16
; CHECK: load float, ptr %third, align 8
; CHECK: store float 0.0{{.*}}, ptr %any, align 4
; CHECK: store float 0.0{{.*}}, ptr %loose, align 4
; CHECK: store float 0.0{{.*}}, ptr %unknown, align 4
define void @rows(ptr %p, i32 %lane) {
  %index = mul i32 %lane, 24
  %row = getelementptr float, ptr addrspacecast (ptr addrspace(3) @wide to ptr), i32 %index
  %a = load float, ptr %row, align 4
  %third = getelementptr i8, ptr %row, i64 8
  %b = load float, ptr %third, align 4
  %any = getelementptr float, ptr %row, i32 %lane
  store float 0.0, ptr %any, align 4
  %loose = getelementptr float, ptr addrspacecast (ptr addrspace(3) @narrow to ptr), i32 %index
  store float 0.0, ptr %loose, align 4
  %unknown = getelementptr float, ptr %p, i32 %index
  store float 0.0, ptr %unknown, align 4
  ret void
}
