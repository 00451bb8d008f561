; RUN: warpcc-common-addresses
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @rows(
; CHECK: load i32, ptr %own
; CHECK-NEXT: [[BELOW:%.*]] = getelementptr i8, ptr %own, i64 252
; CHECK-NEXT: store i32 %value, ptr [[BELOW]]
define void @rows(ptr %a, i32 %row, i32 %i) {
  %start = shl nsw i32 %row, 6
  %index = add nsw i32 %start, %i
  %own = getelementptr i32, ptr %a, i32 %index
  %value = load i32, ptr %own
  %next = add nsw i32 %row, 1
  %later = mul nsw i32 %next, 64
  %before = add nsw i32 %i, -1
  %sum = add nsw i32 %before, %later
  %wide = zext nneg i32 %sum to i64
  %below = getelementptr i32, ptr %a, i64 %wide
  store i32 %value, ptr %below
  ret void
}

; Either sum may overflow where the other is used, so the common address is made of their terms.
; CHECK-LABEL: @guarded(
; CHECK-DAG: sext i32 %i to i64
; CHECK-DAG: sext i32 %j to i64
; CHECK: [[COMMON:%.*]] = getelementptr i8
; CHECK: br i1 %which
; CHECK: store i8 1, ptr [[OWN:%[0-9]+]]
; CHECK: [[LEFT:%.*]] = getelementptr i8, ptr [[OWN]], i64 -1
; CHECK-NEXT: store i8 2, ptr [[LEFT]]
define void @guarded(ptr %a, i32 %i, i32 %j, i1 %which) {
  br i1 %which, label %one, label %other
one:
  %sum = add nsw i32 %i, %j
  %own = getelementptr i8, ptr %a, i32 %sum
  store i8 1, ptr %own
  ret void
other:
  %before = add nsw i32 %j, -1
  %less = add nsw i32 %i, %before
  %left = getelementptr i8, ptr %a, i32 %less
  store i8 2, ptr %left
  ret void
}

; CHECK-LABEL: @may_wrap(
; CHECK: store i8 1, ptr %own
; CHECK: store i8 2, ptr %wrapping
; CHECK: store i8 3, ptr %unsigned
; CHECK: store i8 4, ptr %far
define void @may_wrap(ptr %a, i32 %i) {
  %own = getelementptr i8, ptr %a, i32 %i
  store i8 1, ptr %own
  %next = add nuw i32 %i, 1
  %wrapping = getelementptr i8, ptr %a, i32 %next
  store i8 2, ptr %wrapping
  %after = add nsw i32 %i, 2
  %wide = zext i32 %after to i64
  %unsigned = getelementptr i8, ptr %a, i64 %wide
  store i8 3, ptr %unsigned
  %much = add nsw i32 %i, 100000000
  %far = getelementptr i8, ptr %a, i32 %much
  store i8 4, ptr %far
  ret void
}
