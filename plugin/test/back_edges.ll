; RUN: warpcc-back-edges
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @exit_first(
; CHECK: %ends = icmp slt i32 %next, %n
; CHECK-NEXT: br i1 %ends, label %loop, label %done, !prof ![[WEIGHTS:[0-9]+]]
define void @exit_first(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %ends = icmp sge i32 %next, %n
  br i1 %ends, label %done, label %loop, !prof !{!"branch_weights", i32 1, i32 9}
done:
  ret void
}

; CHECK-LABEL: @shared_test(
; CHECK: %ends = icmp eq
; CHECK-NEXT: br i1 %ends, label %done, label %loop
define i1 @shared_test(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %ends = icmp eq i32 %next, %n
  br i1 %ends, label %done, label %loop
done:
  ret i1 %ends
}

; CHECK: ![[WEIGHTS]] = !{!"branch_weights", i32 9, i32 1}
