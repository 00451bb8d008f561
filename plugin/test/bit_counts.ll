; RUN: warpcc-bound-searches,warpcc-count-bits
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @searches(
; CHECK-NEXT: call range(i32 -1, 32) i32 asm "bfind.shiftamt.u32
; CHECK-NEXT: call i32 asm "bfind.u64
define void @searches(i32 %x, i64 %y) {
  call i32 asm "bfind.shiftamt.u32 $0, $1;", "=r,r"(i32 %x)
  call i32 asm "bfind.u64 $0, $1;", "=r,l"(i64 %y)
  ret void
}

; CHECK-LABEL: @counts(
; CHECK: [[BITS:%.*]] = call i64 @llvm.ctpop.i64(i64 %x)
; CHECK-NEXT: [[TRIPS:%.*]] = call i64 @llvm.umax.i64(i64 [[BITS]], i64 1)
; CHECK-NEXT: [[SHORT:%.*]] = trunc i64 [[TRIPS]] to i32
; CHECK-NEXT: [[TOTAL:%.*]] = add i32 %start, [[SHORT]]
; CHECK: done:
; CHECK-DAG: phi i32 [ [[TOTAL]], %loop ]
; CHECK-DAG: phi i32 [ %twice, %loop ]
define i32 @counts(i64 %x, i32 %start) {
entry:
  br label %loop
loop:
  %bits = phi i64 [ %x, %entry ], [ %rest, %loop ]
  %count = phi i32 [ %start, %entry ], [ %next, %loop ]
  %other = phi i32 [ 0, %entry ], [ %twice, %loop ]
  %less = add i64 %bits, -1
  %rest = and i64 %less, %bits
  %next = add nsw i32 %count, 1
  %twice = add i32 %other, 2
  %more = icmp ne i64 %rest, 0
  br i1 %more, label %loop, label %done
done:
  %sum = add i32 %next, %twice
  ret i32 %sum
}

; CHECK-LABEL: @goes_on_at_zero(
; CHECK-NOT: ctpop
; CHECK: ret i32
define i32 @goes_on_at_zero(i32 %x) {
entry:
  br label %loop
loop:
  %bits = phi i32 [ %x, %entry ], [ %rest, %loop ]
  %count = phi i32 [ 0, %entry ], [ %next, %loop ]
  %less = add i32 %bits, -1
  %rest = and i32 %less, %bits
  %next = add i32 %count, 1
  %some = icmp ne i32 %rest, 0
  br i1 %some, label %done, label %loop
done:
  ret i32 %next
}
