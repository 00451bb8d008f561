; RUN: warpcc-short-addresses
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @shared(
; CHECK-NEXT: [[BASE:%.*]] = ptrtoint ptr addrspace(3) %tile to i32
; CHECK-NEXT: [[STEP:%.*]] = select i1 %odd, i32 32, i32 -32
; CHECK-NEXT: [[BYTES:%.*]] = mul i32 %i, 2
; CHECK-NEXT: [[ROW:%.*]] = add i32 [[BASE]], [[BYTES]]
; CHECK-NEXT: [[WORD:%.*]] = add i32 [[ROW]], [[STEP]]
; CHECK-NEXT: ret i32 [[WORD]]
define i32 @shared(ptr addrspace(3) %tile, i32 %i, i1 %odd) {
  %step = select i1 %odd, i64 32, i64 -32
  %wide = zext i32 %i to i64
  %row = getelementptr i16, ptr addrspace(3) %tile, i64 %wide
  %cell = getelementptr i8, ptr addrspace(3) %row, i64 %step
  %address = ptrtoint ptr addrspace(3) %cell to i64
  %word = trunc i64 %address to i32
  ret i32 %word
}

; The low word of these is not made of their operands' low words.
; CHECK-LABEL: @high_bits(
; CHECK: lshr i64 %i, 3
; CHECK: shl i64 %i, 40
; CHECK-NOT: {{(shl|lshr)}} i32
define i32 @high_bits(ptr addrspace(3) %tile, i64 %i) {
  %down = lshr i64 %i, 3
  %up = shl i64 %i, 40
  %sum = add i64 %down, %up
  %cell = getelementptr i8, ptr addrspace(3) %tile, i64 %sum
  %word = ptrtoint ptr addrspace(3) %cell to i32
  ret i32 %word
}

; CHECK-LABEL: @global(
; CHECK: ret i32 %word
define i32 @global(ptr addrspace(1) %array, i64 %i) {
  %cell = getelementptr i8, ptr addrspace(1) %array, i64 %i
  %word = ptrtoint ptr addrspace(1) %cell to i32
  ret i32 %word
}

; CHECK-LABEL: @warpgroup(
; CHECK: ret i32 %word
define i32 @warpgroup(ptr addrspace(3) %tile, i64 %i) {
  call void asm sideeffect "wgmma.fence.sync.aligned;", ""()
  %cell = getelementptr i8, ptr addrspace(3) %tile, i64 %i
  %word = ptrtoint ptr addrspace(3) %cell to i32
  ret i32 %word
}
