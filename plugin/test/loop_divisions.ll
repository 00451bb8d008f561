; RUN: warpcc-loop-divisions
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[REST:%.*]] = call i32 asm sideeffect "mov.b32 $0, $1;", "=r,r"(i32 %rest)
; CHECK-NEXT: zext i32 [[REST]]
; CHECK: %third = udiv i32 %read, 3
; CHECK-NEXT: store i32 %third
define void @counter(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %rest = urem i32 %i, 3
  %wide = zext i32 %rest to i64
  %cell = getelementptr i32, ptr %p, i64 %wide
  %read = load i32, ptr %cell
  %third = udiv i32 %read, 3
  store i32 %third, ptr %p
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}
