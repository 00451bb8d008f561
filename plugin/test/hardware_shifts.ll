; RUN: warpcc-mark-shifts
; RUN(FOLD): warpcc-mark-shifts,warpcc-fold-shifts
; RUN(LOOP): warpcc-mark-shifts,warpcc-fold-loop-shifts
; RUN(FINISH): warpcc-mark-shifts,warpcc-finish-shifts
; RUN(UNMARKED): warpcc-finish-shifts
target triple = "nvptx64-nvidia-cuda"

declare void @use(...)

; CHECK-LABEL: @open(
; CHECK-NEXT: call i32 @llvm.warpcc.shl.i32(i32 %x, i32 %n)
; CHECK-NEXT: [[COUNT:%.*]] = trunc i64 %m to i32
; CHECK-NEXT: call i64 @llvm.warpcc.ashr.i64(i64 %y, i32 [[COUNT]])
; CHECK-NEXT: %c = lshr i32 %x, 31
; FOLD-LABEL: @open(
; FOLD-NEXT: call i32 @llvm.warpcc.shl.i32(
; FINISH-LABEL: @open(
; FINISH-NEXT: asm "shl.b32 $0, $1, $2;", "=r,r,r"(i32 %x, i32 %n)
; FINISH: asm "shr.s64 $0, $1, $2;", "=l,l,r"(i64 %y,
; FINISH-NEXT: %c = lshr i32 %x, 31
; UNMARKED-LABEL: @open(
; UNMARKED-NEXT: %a = shl nsw i32 %x, %n
; UNMARKED: asm "shr.s64
define void @open(i32 %x, i32 %n, i64 %y, i64 %m) {
  %a = shl nsw i32 %x, %n
  %b = ashr i64 %y, %m
  %c = lshr i32 %x, 31
  call void (...) @use(i32 %a, i64 %b, i32 %c)
  ret void
}

; FOLD-LABEL: @known(
; FOLD: [[A:%.*]] = shl i32 %x, %low
; FOLD: [[B:%.*]] = call i32 @llvm.warpcc.shl.i32(i32 %x, i32 %loose)
; FOLD: [[D:%.*]] = ashr i32 %x, 31
; FOLD: [[E:%.*]] = call range(i32 0, 32) i32 @llvm.warpcc.lshr.i32(i32 %low, i32 %n)
; FOLD: @use(i32 [[A]], i32 [[B]], i32 0, i32 [[D]], i32 [[E]])
define void @known(i32 %x, i32 %n) {
  %low = and i32 %n, 31
  %loose = and i32 %n, 32
  %a = shl i32 %x, %low
  %b = shl i32 %x, %loose
  %c = lshr i32 %x, 32
  %d = ashr i32 %x, 40
  %e = lshr i32 %low, %n
  call void (...) @use(i32 %a, i32 %b, i32 %c, i32 %d, i32 %e)
  ret void
}

; FOLD-LABEL: @rotations(
; FOLD: call i32 @llvm.fshl.i32(i32 %x, i32 %x, i32 %n)
; FOLD: %signed = or i32
define void @rotations(i32 %x, i32 %n) {
  %rest = sub i32 32, %n
  %left = shl i32 %x, %n
  %right = lshr i32 %x, %rest
  %rotated = or i32 %right, %left
  %filled = ashr i32 %x, %rest
  %signed = or i32 %left, %filled
  call void (...) @use(i32 %rotated, i32 %signed)
  ret void
}

; LOOP-LABEL: @ends_in_range(
; LOOP: shl i32 1, %i
; LOOP-NOT: llvm.warpcc
define void @ends_in_range() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %bit = shl i32 1, %i
  %more = icmp ult i32 %bit, 256
  br i1 %more, label %loop, label %done
done:
  ret void
}

; LOOP-LABEL: @ends_at_the_width(
; LOOP: call i32 @llvm.warpcc.shl.i32(i32 1, i32 %i)
; FINISH-NOT: llvm.warpcc
define void @ends_at_the_width() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %bit = shl i32 1, %i
  %more = icmp ne i32 %bit, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}
