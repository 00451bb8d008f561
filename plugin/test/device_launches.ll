; RUN: warpcc-device-launches
target triple = "nvptx64-nvidia-cuda"

%dim3 = type { i32, i32, i32 }

declare i32 @__cudaCDP2LaunchDevice_ptsz()
declare ptr @_ZL22cudaGetParameterBuffermm(i64, i64)
declare i32 @_ZL16cudaLaunchDevicePvS_4dim3S0_jP11CUstream_st(ptr, ptr, ptr byval(%dim3), ptr byval(%dim3), i32, ptr)

; CHECK: declare ptx_kernel void @child(i32)
declare void @child(i32)

; CHECK-LABEL: @chevrons(
; CHECK: [[ARGUMENTS:%.*]] = alloca [4 x i8], align 64
; CHECK-NEXT: store i32 7, ptr [[ARGUMENTS]]
; CHECK-NEXT: [[BUFFER:%.*]] = call ptr @__cudaCDP2GetParameterBufferV2(ptr @child, ptr byval([3 x i32]) align 4 %grid, ptr byval([3 x i32]) align 4 %block, i32 16)
; CHECK-NEXT: icmp ne ptr [[BUFFER]], null
; CHECK: @llvm.memcpy{{.*}}(ptr align 8 [[BUFFER]], ptr align 8 [[ARGUMENTS]], i64 4,
; CHECK-NEXT: call i32 @__cudaCDP2LaunchDeviceV2_ptsz(ptr [[BUFFER]], ptr %stream)
; CHECK-NOT: cudaLaunchDevice
define void @chevrons(ptr %grid, ptr %block, ptr %stream) {
  %buffer = call ptr @_ZL22cudaGetParameterBuffermm(i64 64, i64 4)
  store i32 7, ptr %buffer
  call i32 @_ZL16cudaLaunchDevicePvS_4dim3S0_jP11CUstream_st(ptr @child, ptr %buffer, ptr byval(%dim3) %grid, ptr byval(%dim3) %block, i32 16, ptr %stream)
  ret void
}

; The user's own call keeps its error code.
; CHECK-LABEL: @by_hand(
; CHECK-NEXT: %buffer = call ptr @_ZL22cudaGetParameterBuffer
; CHECK-NEXT: %error = call i32 @_ZL16cudaLaunchDevice
; CHECK-NEXT: ret i32 %error
define i32 @by_hand(ptr %grid) {
  %buffer = call ptr @_ZL22cudaGetParameterBuffermm(i64 8, i64 0)
  %error = call i32 @_ZL16cudaLaunchDevicePvS_4dim3S0_jP11CUstream_st(ptr @child, ptr %buffer, ptr byval(%dim3) %grid, ptr byval(%dim3) %grid, i32 0, ptr null)
  ret i32 %error
}

; CHECK-LABEL: @given_buffer(
; CHECK-NEXT: call i32 @_ZL16cudaLaunchDevice{{.*}}(ptr @child, ptr %buffer,
define void @given_buffer(ptr %buffer, ptr %grid) {
  call i32 @_ZL16cudaLaunchDevicePvS_4dim3S0_jP11CUstream_st(ptr @child, ptr %buffer, ptr byval(%dim3) %grid, ptr byval(%dim3) %grid, i32 0, ptr null)
  ret void
}
