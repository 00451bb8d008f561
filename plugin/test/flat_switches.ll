; RUN: warpcc-flat-switches
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @cheap(
; CHECK-NOT: switch
; CHECK: [[IS1:%.*]] = icmp eq i32 %n, 1
; CHECK-NEXT: [[FIRST:%.*]] = select i1 [[IS1]], i32 %sum, i32 %flipped
; CHECK-NEXT: [[IS2:%.*]] = icmp eq i32 %n, 2
; CHECK-NEXT: [[SECOND:%.*]] = select i1 [[IS2]], i32 %sum, i32 [[FIRST]]
; CHECK-NEXT: [[IS3:%.*]] = icmp eq i32 %n, 3
; CHECK-NEXT: select i1 [[IS3]], i32 %x, i32 [[SECOND]]
; CHECK-NEXT: br label %join
define i32 @cheap(i32 %n, i32 %x) {
entry:
  switch i32 %n, label %flip [ i32 1, label %add
                               i32 2, label %add
                               i32 3, label %join ]
add:
  %sum = add nsw i32 %x, 5
  br label %join
flip:
  %flipped = xor i32 %x, -1
  br label %join
join:
  %result = phi i32 [ %sum, %add ], [ %flipped, %flip ], [ %x, %entry ]
  ret i32 %result
}

; CHECK-LABEL: @else_if(
; CHECK: br i1 %c, label %join, label %second
; CHECK: [[CHOSEN:%.*]] = select i1 {{.*}}, i32 %sum, i32 7
; CHECK: phi i32 [ 0, %entry ], [ [[CHOSEN]], %second ]
define i32 @else_if(i1 %c, i1 %d, i32 %x) {
entry:
  br i1 %c, label %join, label %second
second:
  br i1 %d, label %yes, label %no
yes:
  %sum = add i32 %x, 1
  br label %join
no:
  br label %join
join:
  %result = phi i32 [ 0, %entry ], [ %sum, %yes ], [ 7, %no ]
  ret i32 %result
}

; CHECK-LABEL: @effects(
; CHECK-COUNT-4: switch i32 %n
define void @effects(i32 %n, ptr dereferenceable(4) align 4 %p) {
  switch i32 %n, label %second [ i32 1, label %reads ]
reads:
  %x = load i32, ptr %p
  br label %second
second:
  switch i32 %n, label %third [ i32 1, label %writes ]
writes:
  store i32 0, ptr %p
  br label %third
third:
  switch i32 %n, label %fourth [ i32 1, label %divides ]
divides:
  %q = udiv i32 7, %n
  br label %fourth
fourth:
  switch i32 %n, label %done [ i32 1, label %votes ]
votes:
  %mask = call i32 @llvm.nvvm.activemask()
  br label %done
done:
  ret void
}
