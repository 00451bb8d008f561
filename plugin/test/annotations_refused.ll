; FAIL: warpcc-annotations
target triple = "nvptx64-nvidia-cuda"

; CHECK: error: a.cu:3:0: {{.*}} __cluster_dims__ is not available on sm_80
@file = private constant [5 x i8] c"a.cu\00"
@cluster = private constant [20 x i8] c"warpcc.cluster_dims\00"
@two = private constant { i32 } { i32 2 }
@llvm.global.annotations = appending global [1 x { ptr, ptr, ptr, i32, ptr }] [
  { ptr, ptr, ptr, i32, ptr } { ptr @old, ptr @cluster, ptr @file, i32 3, ptr @two }], section "llvm.metadata"

define ptx_kernel void @old() "target-cpu"="sm_80" { ret void }
