; RUN: warpcc-grid-strides
target triple = "nvptx64-nvidia-cuda"

; The copies run only if three more strides fit below the limit.
; CHECK-LABEL: @sum(
; CHECK-DAG: [[FITS:%.*]] = icmp ule i32 %stride, 1073741823
; CHECK-DAG: [[THREE:%.*]] = mul i32 %stride, 3
; CHECK: [[REACH:%.*]] = select i1 [[FITS]], i32 [[THREE]], i32 -1
; CHECK: [[I:%.*]] = phi i32 [ %first, %entry ]
; CHECK-DAG: icmp slt i32 [[I]], %n
; CHECK-DAG: [[LEFT:%.*]] = sub i32 %n, [[I]]
; CHECK-DAG: icmp ult i32 [[REACH]], [[LEFT]]
; CHECK-COUNT-4: load i32
; CHECK: [[TOTAL:%.*]] = add i32
; CHECK: loop:
; CHECK: %x = load i32
; CHECK: %result = phi i32 [ %total, %loop ], [ [[TOTAL]],
define i32 @sum(ptr %a, i32 %first, i32 %stride, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %first, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %cell = getelementptr i32, ptr %a, i32 %i
  %x = load i32, ptr %cell
  %total = add i32 %sum, %x
  %next = add i32 %i, %stride
  %ends = icmp sle i32 %n, %next
  br i1 %ends, label %done, label %loop
done:
  %result = phi i32 [ %total, %loop ]
  ret i32 %result
}

; CHECK-LABEL: @may_alias(
; CHECK: load i32
; CHECK-NOT: load i32
define void @may_alias(ptr %a, ptr %b, i32 %stride, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = load i32, ptr %a
  store i32 %x, ptr %b
  %next = add i32 %i, %stride
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @barrier(
; CHECK: load i32
; CHECK-NOT: load i32
define void @barrier(ptr %a, i32 %stride, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = load i32, ptr %a
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %next = add i32 %i, %stride
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @other_test(
; CHECK: load i32
; CHECK-NOT: load i32
define void @other_test(ptr %a, i32 %stride, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = load i32, ptr %a
  %next = add i32 %i, %stride
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
