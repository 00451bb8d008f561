; RUN: warpcc-matrix-addresses
target triple = "nvptx64-nvidia-cuda"

@tile = addrspace(3) global [64 x i32] undef

; CHECK-LABEL: @known(
; CHECK: wmma{{.*}}.p1(ptr addrspace(1)
; CHECK: wmma{{.*}}.p1(ptr addrspace(1)
; CHECK: wmma{{.*}}.p3(ptr addrspace(3)
define ptx_kernel void @known(ptr %given, ptr readonly byval({ ptr }) %record) {
  call void @llvm.nvvm.wmma.m8n8k32.store.d.row.s32.p0(ptr %given, i32 0, i32 0)
  %field = load ptr, ptr %record
  call void @llvm.nvvm.wmma.m8n8k32.store.d.row.s32.p0(ptr %field, i32 0, i32 0)
  call void @llvm.nvvm.wmma.m8n8k32.store.d.row.s32.p0(ptr addrspacecast (ptr addrspace(3) @tile to ptr), i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @unknown(
; CHECK: .p0(ptr %either,
; CHECK: .p0(ptr %loaded,
; CHECK: .p0(ptr %field,
; CHECK: .p0(ptr %changed,
define ptx_kernel void @unknown(ptr readonly %given, ptr byval({ ptr }) %changed, i1 %c) {
  %either = select i1 %c, ptr %given, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  call void @llvm.nvvm.wmma.m8n8k32.store.d.row.s32.p0(ptr %either, i32 0, i32 0)
  %loaded = load ptr, ptr %given
  call void @llvm.nvvm.wmma.m8n8k32.store.d.row.s32.p0(ptr %loaded, i32 0, i32 0)
  %field = load ptr, ptr %changed
  call void @llvm.nvvm.wmma.m8n8k32.store.d.row.s32.p0(ptr %field, i32 0, i32 0)
  call void @llvm.nvvm.wmma.m8n8k32.store.d.row.s32.p0(ptr %changed, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @function(
; CHECK-NEXT: .p0(ptr %any,
define void @function(ptr %any) {
  call void @llvm.nvvm.wmma.m8n8k32.store.d.row.s32.p0(ptr %any, i32 0, i32 0)
  ret void
}
