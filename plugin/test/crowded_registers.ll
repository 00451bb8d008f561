; RUN: warpcc-crowded-registers
target triple = "nvptx64-nvidia-cuda"

declare i1 @use(i64, i64, i64)

; CHECK-LABEL: @limited(
; CHECK: %base = load
; CHECK-NEXT: br label %loop
; CHECK: [[COPY:%.*]] = call i64 asm sideeffect "mov.b64 $0, $1;", "=l,l"(i64 %base)
; CHECK-NEXT: xor i64 [[COPY]],
define ptx_kernel void @limited(ptr addrspace(1) %p) "nvvm.maxnreg"="8" {
entry:
  %base = load i64, ptr addrspace(1) %p
  %a = xor i64 %base, 3
  %b = xor i64 %base, 4
  %c = xor i64 %base, 5
  %d = xor i64 %base, 6
  %e = xor i64 %base, 7
  %f = xor i64 %base, 8
  br label %loop
loop:
  %more = call i1 @use(i64 %a, i64 %b, i64 %c)
  call i1 @use(i64 %d, i64 %e, i64 %f)
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @limited_later(
; CHECK: loop:
; CHECK: xor i64
define ptx_kernel void @limited_later(ptr addrspace(1) %p)  {
entry:
  call void asm sideeffect "setmaxnreg.dec.sync.aligned.u32 $0;", "n"(i32 8)
  %base = load i64, ptr addrspace(1) %p
  %a = xor i64 %base, 3
  %b = xor i64 %base, 4
  %c = xor i64 %base, 5
  %d = xor i64 %base, 6
  %e = xor i64 %base, 7
  %f = xor i64 %base, 8
  br label %loop
loop:
  %more = call i1 @use(i64 %a, i64 %b, i64 %c)
  call i1 @use(i64 %d, i64 %e, i64 %f)
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @roomy(
; CHECK: loop:
; CHECK-NEXT: @use(i64 %a, i64 %b, i64 %c)
define ptx_kernel void @roomy(ptr addrspace(1) %p) "nvvm.maxntid"="1024" {
entry:
  %base = load i64, ptr addrspace(1) %p
  %a = xor i64 %base, 3
  %b = xor i64 %base, 4
  %c = xor i64 %base, 5
  %d = xor i64 %base, 6
  %e = xor i64 %base, 7
  %f = xor i64 %base, 8
  br label %loop
loop:
  %more = call i1 @use(i64 %a, i64 %b, i64 %c)
  call i1 @use(i64 %d, i64 %e, i64 %f)
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @costly(
; CHECK: loop:
; CHECK-NEXT: @use(i64 %a, i64 %b, i64 %c)
define ptx_kernel void @costly(ptr addrspace(1) %p) "nvvm.maxnreg"="8" {
entry:
  %base = load i64, ptr addrspace(1) %p
  %a = udiv i64 %base, 3
  %b = udiv i64 %base, 4
  %c = udiv i64 %base, 5
  %d = udiv i64 %base, 6
  %e = udiv i64 %base, 7
  %f = udiv i64 %base, 8
  br label %loop
loop:
  %more = call i1 @use(i64 %a, i64 %b, i64 %c)
  call i1 @use(i64 %d, i64 %e, i64 %f)
  br i1 %more, label %loop, label %done
done:
  ret void
}

declare i1 @read(ptr, ptr, ptr)

; CHECK-LABEL: @pointers(
; CHECK: %first = phi
; CHECK-NEXT: %faster = phi
; CHECK-NEXT: [[FIRST:%.*]] = call ptr asm {{.*}}(ptr %first)
; CHECK-NEXT: [[GAP:%.*]] = call i64 asm {{.*}}(i64 %gap)
; CHECK-NEXT: [[SECOND:%.*]] = getelementptr i8, ptr [[FIRST]], i64 [[GAP]]
; CHECK-NEXT: call i1 @read(ptr %first, ptr [[SECOND]], ptr %faster)
define ptx_kernel void @pointers(ptr %p, i64 %gap, i64 %step) "nvvm.maxnreg"="4" {
entry:
  %start = getelementptr i8, ptr %p, i64 %gap
  br label %loop
loop:
  %first = phi ptr [ %p, %entry ], [ %first.next, %loop ]
  %second = phi ptr [ %start, %entry ], [ %second.next, %loop ]
  %faster = phi ptr [ %p, %entry ], [ %faster.next, %loop ]
  %again = call i1 @read(ptr %first, ptr %second, ptr %faster)
  %first.next = getelementptr i8, ptr %first, i64 %step
  %second.next = getelementptr i8, ptr %second, i64 %step
  %faster.next = getelementptr i8, ptr %faster, i64 4096
  br i1 %again, label %loop, label %done
done:
  ret void
}
