; RUN(FULL): warpcc-unroll-in-full
; RUN(PART): warpcc-unroll-in-part
; RUN(REST): warpcc-unroll-remainders
target triple = "nvptx64-nvidia-cuda"

; FULL-LABEL: @local_array(
; FULL: label %done, !llvm.loop ![[ARRAY:[0-9]+]]
; PART-LABEL: @local_array(
; PART: label %done{{$}}
; REST-LABEL: @local_array(
; REST: br i1 %more
define void @local_array() {
entry:
  %array = alloca [16 x i32]
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %cell = getelementptr i32, ptr %array, i64 %i
  store i32 0, ptr %cell
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 16
  br i1 %more, label %loop, label %done
done:
  ret void
}

; FULL-LABEL: @nest(
; FULL: br i1 %more, label %inner, label %latch{{$}}
; FULL: label %done, !llvm.loop ![[NEST:[0-9]+]]
; PART-LABEL: @nest(
; PART: label %latch, !llvm.loop ![[COPIES:[0-9]+]]
define void @nest(ptr %p, i32 %n) {
entry:
  br label %outer
outer:
  %row = phi i32 [ 0, %entry ], [ %below, %latch ]
  br label %inner
inner:
  %i = phi i32 [ 0, %outer ], [ %next, %inner ]
  store volatile i32 %i, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %inner, label %latch
latch:
  %below = add i32 %row, 1
  %again = icmp ult i32 %below, 100
  br i1 %again, label %outer, label %done
done:
  ret void
}

; A bare pragma is dropped where the length is unknown, and a barrier gets no copies.
; PART-LABEL: @barrier(
; PART: label %done, !llvm.loop ![[DROPPED:[0-9]+]]
; REST-LABEL: @barrier(
; REST: barrier.cta
; REST-NOT: barrier.cta
define void @barrier(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

; REST-LABEL: @remainder(
; REST: store volatile i32 0
; REST: store volatile i32 1
; REST: store volatile i32 2
; REST-NOT: store
define void @remainder(ptr %p, i32 %n) {
entry:
  %left = and i32 %n, 3
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %left
  br i1 %more, label %loop, label %done, !llvm.loop !1
done:
  ret void
}

; FULL: ![[ARRAY]] = distinct !{![[ARRAY]], ![[ENABLE:[0-9]+]]}
; FULL: ![[ENABLE]] = !{!"llvm.loop.unroll.enable"}
; FULL: ![[NEST]] = distinct !{![[NEST]], ![[DISABLE:[0-9]+]]}
; FULL: ![[DISABLE]] = !{!"llvm.loop.unroll.disable"}
; PART: ![[COPIES]] = distinct !{![[COPIES]], ![[COUNT:[0-9]+]],
; PART: ![[COUNT]] = !{!"llvm.loop.unroll.count", i32 4}
; PART: "llvm.loop.unroll.followup_remainder"
; PART: ![[DROPPED]] = distinct !{![[DROPPED]]}
!0 = distinct !{!0, !2}
!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.unroll.enable"}
