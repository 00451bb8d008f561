; RUN: warpcc-managed-on-host
; RUN(OTHER): warpcc-managed-on-device
target triple = "x86_64-unknown-linux-gnu"

; A pass for the GPU leaves the host's code alone.
; OTHER: @cells = {{.*}} section "cuda.managed"

; CHECK-DAG: @cells = internal global ptr null{{$}}
; CHECK-DAG: @foreign = external global ptr{{$}}
; CHECK-DAG: @plain = internal global i32 undef
; CHECK-DAG: @holder = global { i32, ptr } zeroinitializer
; CHECK-DAG: @mine = thread_local global ptr null
; CHECK-DAG: @unrelated = constant ptr @plain
; CHECK-DAG: @llvm.global_ctors = {{.*}} @cuda.managed.addresses
@cells = internal global [4 x i32] undef, section "cuda.managed"
@foreign = external global i32, section "cuda.managed"
@plain = internal global i32 undef
@holder = constant { i32, ptr } { i32 5, ptr getelementptr (i8, ptr @cells, i64 4) }
@mine = thread_local global ptr @cells
@unrelated = constant ptr @plain

declare void @__cudaRegisterVar(ptr, ptr)

; CHECK-LABEL: define void @register(
; CHECK: store ptr %module, ptr @cuda.managed.module
; CHECK-NEXT: call void @__cudaRegisterManagedVar(ptr %module, ptr @cells)
; CHECK-NEXT: call void @__cudaRegisterVar(ptr %module, ptr @plain)
define void @register(ptr %module) {
  call void @__cudaRegisterVar(ptr %module, ptr @cells)
  call void @__cudaRegisterVar(ptr %module, ptr @plain)
  ret void
}

; CHECK-LABEL: define ptr @choose(
; CHECK: [[CELLS:%.*]] = call ptr @cells.address()
; CHECK: yes:
; CHECK: [[FOREIGN:%.*]] = call ptr @foreign.address()
; CHECK: phi ptr [ [[CELLS]], %entry ], [ [[FOREIGN]], %yes ]
define ptr @choose(i1 %c) {
entry:
  br i1 %c, label %yes, label %join
yes:
  br label %join
join:
  %chosen = phi ptr [ @cells, %entry ], [ @foreign, %yes ]
  ret ptr %chosen
}

; CHECK-LABEL: define ptr @own(
; CHECK-NEXT: call void @_ZTH4mine()
define ptr @own() {
  %at = call ptr @llvm.threadlocal.address.p0(ptr @mine)
  ret ptr %at
}

; CHECK-LABEL: define void @holder.initialize(
; CHECK: call ptr @cells.address()
; CHECK: store {{.*}}, ptr @holder
; CHECK-LABEL: define internal ptr @cells.address(
; CHECK: call i8 @__cudaInitModule(
; CHECK: load ptr, ptr @cells
; CHECK: declare ptr @foreign.address()
