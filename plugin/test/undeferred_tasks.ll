; RUN: warpcc-undeferred-tasks
target triple = "x86_64-unknown-linux-gnu"

define internal void @__kmpc_omp_task_begin_if0(ptr %place, i32 %thread, ptr %task) {
  ret void
}
declare void @__kmpc_omp_task_complete_if0(ptr, i32, ptr)
declare i32 @body(i32, ptr)

; CHECK-LABEL: define void @undeferred(
; CHECK-NEXT: call void @__kmpc_omp_task_begin_if0(
; CHECK-NEXT: call void @__kmpc_omp_task_complete_if0(
; CHECK-NEXT: call i32 @body(i32 0, ptr %other)
define void @undeferred(ptr %task, ptr %other) {
  call void @__kmpc_omp_task_begin_if0(ptr null, i32 0, ptr %task)
  call i32 @body(i32 0, ptr %task)
  call void @__kmpc_omp_task_complete_if0(ptr null, i32 0, ptr %task)
  call i32 @body(i32 0, ptr %other)
  ret void
}
