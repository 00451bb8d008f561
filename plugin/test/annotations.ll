; RUN: warpcc-annotations
; RUN(MUTED): warpcc-annotations<mute=wide-literal>
target triple = "nvptx64-nvidia-cuda"

; A finding is reported once, however many functions carry it.
; CHECK: warning: a.cu:7:9: {{.*}} slow here [-Wwide-literal]
; CHECK-NOT: slow here
; CHECK: warning: a.cu:5:0: {{.*}} __local_maxnreg__ is ignored
; MUTED-NOT: slow here
; MUTED: __local_maxnreg__ is ignored

@file = private constant [5 x i8] c"a.cu\00"
@maxnreg = private constant [15 x i8] c"warpcc.maxnreg\00"
@cluster = private constant [20 x i8] c"warpcc.cluster_dims\00"
@block = private constant [18 x i8] c"warpcc.block_size\00"
@hint = private constant [19 x i8] c"warpcc.inline_hint\00"
@local = private constant [21 x i8] c"warpcc.local_maxnreg\00"
@finding = private constant [47 x i8] c"warpcc.finding\09wide-literal\097\099\09slow here\09a.cu\00"
@users = private constant [5 x i8] c"mine\00"
@forty = private constant { i32 } { i32 40 }
@none = private constant { i32 } zeroinitializer
@pair = private constant { i32, i64 } { i32 2, i64 4 }
@six = private constant { i32, i32, i32, i32, i32, i32 } { i32 8, i32 4, i32 1, i32 2, i32 1, i32 1 }

; CHECK: @llvm.global.annotations = appending global [1 x {{.*}} { ptr @plain, ptr @users,
@llvm.global.annotations = appending global [9 x { ptr, ptr, ptr, i32, ptr }] [
  { ptr, ptr, ptr, i32, ptr } { ptr @limited, ptr @maxnreg, ptr @file, i32 1, ptr @forty },
  { ptr, ptr, ptr, i32, ptr } { ptr @clustered, ptr @cluster, ptr @file, i32 2, ptr @pair },
  { ptr, ptr, ptr, i32, ptr } { ptr @open, ptr @cluster, ptr @file, i32 2, ptr @none },
  { ptr, ptr, ptr, i32, ptr } { ptr @sized, ptr @block, ptr @file, i32 3, ptr @six },
  { ptr, ptr, ptr, i32, ptr } { ptr @hinted, ptr @hint, ptr @file, i32 4, ptr null },
  { ptr, ptr, ptr, i32, ptr } { ptr @hinted, ptr @finding, ptr @file, i32 4, ptr null },
  { ptr, ptr, ptr, i32, ptr } { ptr @plain, ptr @finding, ptr @file, i32 4, ptr null },
  { ptr, ptr, ptr, i32, ptr } { ptr @plain, ptr @local, ptr @file, i32 5, ptr null },
  { ptr, ptr, ptr, i32, ptr } { ptr @plain, ptr @users, ptr @file, i32 6, ptr null }], section "llvm.metadata"

; CHECK: @limited() #[[LIMITED:[0-9]+]]
; CHECK: @clustered() #[[CLUSTERED:[0-9]+]]
; CHECK: @open() #[[OPEN:[0-9]+]]
; CHECK: @sized() #[[SIZED:[0-9]+]]
; CHECK: @hinted() #[[HINTED:[0-9]+]]
; CHECK: @plain() {
define ptx_kernel void @limited() { ret void }
define ptx_kernel void @clustered() "target-cpu"="sm_90" { ret void }
define ptx_kernel void @open() "target-cpu"="sm_100a" { ret void }
define ptx_kernel void @sized() "target-cpu"="sm_90" { ret void }
define void @hinted() { ret void }
define void @plain() { ret void }

; CHECK: #[[LIMITED]] = { "nvvm.maxnreg"="40" }
; CHECK: #[[CLUSTERED]] = { "nvvm.cluster_dim"="2,4"
; CHECK: #[[OPEN]] = { "nvvm.cluster_dim"="0,0,0"
; CHECK: #[[SIZED]] = { "nvvm.blocksareclusters" "nvvm.cluster_dim"="2,1,1" "nvvm.reqntid"="8,4,1"
; CHECK: #[[HINTED]] = { inlinehint }
