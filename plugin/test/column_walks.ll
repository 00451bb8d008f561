; RUN: warpcc-unroll-in-part
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @column(
; CHECK: [[START:%.*]] = call i64 asm sideeffect "mul.wide.s32 $0, $1, $2;", "=l,r,n"(i32 %j, i32 4)
; CHECK-NEXT: [[FIRST:%.*]] = getelementptr i8, ptr %a, i64 [[START]]
; CHECK: %column = phi ptr [ [[FIRST]], %entry ], [ [[NEXT:%.*]], %loop ]
; CHECK: store float 0.0{{.*}}, ptr %column
; CHECK: [[ROW:%.*]] = call i64 asm sideeffect "mul.wide.s32 $0, $1, $2;", "=l,r,n"(i32 %n, i32 4)
; CHECK-NEXT: [[NEXT]] = getelementptr i8, ptr %column, i64 [[ROW]]
define void @column(ptr %a, i32 %n, i32 %j) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %row = mul nsw i32 %i, %n
  %at = add nsw i32 %row, %j
  %wide = sext i32 %at to i64
  %cell = getelementptr float, ptr %a, i64 %wide
  store float 0.0, ptr %cell
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; A product that may wrap, an unsigned index, and a row.
; CHECK-LABEL: @kept(
; CHECK-NOT: phi ptr
; CHECK: ptr %wrapping
; CHECK: ptr %unsigned
; CHECK: ptr %along
define void @kept(ptr %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %any = mul i32 %i, %n
  %x = sext i32 %any to i64
  %wrapping = getelementptr float, ptr %a, i64 %x
  store float 0.0, ptr %wrapping
  %row = mul nsw i32 %i, %n
  %y = zext i32 %row to i64
  %unsigned = getelementptr float, ptr %a, i64 %y
  store float 0.0, ptr %unsigned
  %z = sext i32 %i to i64
  %along = getelementptr float, ptr %a, i64 %z
  store float 0.0, ptr %along
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
