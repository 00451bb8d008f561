; RUN: warpcc-prepare-index-variables
; RUN(FOLD): warpcc-prepare-index-variables,function(sroa),warpcc-fold-index-variables
; RUN(FINISH): warpcc-prepare-index-variables,warpcc-finish-index-variables
target triple = "nvptx64-nvidia-cuda"

; FINISH-NOT: @threadIdx
@threadIdx = external addrspace(1) global [3 x i32]
@gridDim = external addrspace(1) global [3 x i32]
; The user's own variable.
@blockIdx = addrspace(1) global [3 x i32] zeroinitializer

; CHECK-LABEL: @fields(
; CHECK-NEXT: call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
; CHECK-NEXT: call i32 @llvm.nvvm.read.ptx.sreg.nctaid.z()
; CHECK-NEXT: load i32, ptr addrspace(1) @blockIdx
; CHECK-NEXT: load i64, ptr @threadIdx
; CHECK-NEXT: load i32, ptr getelementptr (i8, ptr @threadIdx, i64 2)
; FINISH-LABEL: @fields(
; FINISH-NEXT: [[COPY:%.*]] = alloca [3 x i32]
; FINISH: sreg.tid.x()
; FINISH: sreg.tid.y()
; FINISH: sreg.tid.z()
; FINISH: load i32, ptr addrspace(1) @blockIdx
; FINISH-NEXT: load i64, ptr [[COPY]]
define void @fields() {
  load i32, ptr addrspacecast (ptr addrspace(1) @threadIdx to ptr)
  load i32, ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(1) @gridDim to ptr), i64 8)
  load i32, ptr addrspace(1) @blockIdx
  load i64, ptr addrspacecast (ptr addrspace(1) @threadIdx to ptr)
  load i32, ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(1) @threadIdx to ptr), i64 2)
  ret void
}

; CHECK-LABEL: @by_reference(
; CHECK: %x = load i32, ptr %address
; FOLD-LABEL: @by_reference(
; FOLD-NEXT: call i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
define i32 @by_reference() {
  %reference = alloca ptr
  store ptr addrspacecast (ptr addrspace(1) @gridDim to ptr), ptr %reference
  %address = load ptr, ptr %reference
  %x = load i32, ptr %address
  ret i32 %x
}
