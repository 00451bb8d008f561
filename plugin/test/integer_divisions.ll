; RUN: warpcc-mark-divisions
; RUN(FOLD): warpcc-mark-divisions,warpcc-mark-shifts,warpcc-fold-divisions
; RUN(LOOP): warpcc-mark-divisions,warpcc-fold-loop-divisions
; RUN(FINISH): warpcc-mark-divisions,warpcc-fold-divisions,warpcc-finish-divisions
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @plain(
; CHECK-NEXT: [[D:%.*]] = call i32 @llvm.warpcc.divisor.i32(i32 %d)
; CHECK-NEXT: sdiv i32 %x, [[D]]
; CHECK-NEXT: call i64 @llvm.warpcc.divisor.i64(i64 0)
; CHECK: udiv i32 %x, 7
; FOLD-LABEL: @plain(
; FOLD-NEXT: call i32 @llvm.warpcc.divisor.i32(i32 %d)
; FOLD: call i64 @llvm.warpcc.divisor.i64(i64 0)
; FINISH-LABEL: @plain(
; FINISH-NEXT: call i32 asm "mov.b32 $0, $1;", "=r,r"(i32 %d)
; FINISH: call i64 asm "mov.b64 $0, $1;", "=l,l"(i64 0)
define void @plain(i32 %x, i32 %d, i64 %y) {
  %q = sdiv i32 %x, %d
  %r = urem i64 %y, 0
  %s = udiv i32 %x, 7
  ret void
}

; The test tells only about the division that it guards.
; FOLD-LABEL: @guarded(
; FOLD: %q = udiv i32 %x, %d
; FOLD: join:
; FOLD-NEXT: call i32 @llvm.warpcc.divisor.i32(i32 %d)
define void @guarded(i32 %x, i32 %d) {
  %some = icmp ne i32 %d, 0
  br i1 %some, label %divide, label %join
divide:
  %q = udiv i32 %x, %d
  br label %join
join:
  %r = urem i32 %x, %d
  ret void
}

; FOLD-LABEL: @shaped(
; FOLD: call range(i32 0, 256) i32 @llvm.warpcc.divisor.i32(i32 %small)
; FOLD: [[POWER:%.*]] = shl i32 1, %n
; FOLD-NEXT: udiv i32 %x, [[POWER]]
; FINISH-LABEL: @shaped(
; FINISH: call range(i32 0, 256) i32 asm "mov.b32
define void @shaped(i32 %x, i8 %byte, i32 %n) {
  %small = zext i8 %byte to i32
  %q = sdiv i32 %x, %small
  %power = shl i32 1, %n
  %r = udiv i32 %x, %power
  ret void
}

; LOOP-LABEL: @counters(
; LOOP: call i32 @llvm.warpcc.divisor.i32(i32 %i)
; LOOP: %r = udiv i32 %x, %next
; FINISH-NOT: llvm.warpcc
define void @counters(i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %q = udiv i32 %x, %i
  %r = udiv i32 %x, %next
  %more = icmp ult i32 %next, 8
  br i1 %more, label %loop, label %done
done:
  ret void
}
