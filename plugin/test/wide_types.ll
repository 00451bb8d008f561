; RUN: warpcc-wide-types
target triple = "nvptx64-nvidia-cuda"

%struct.Wide = type { i8, [2 x x86_fp80] }
%struct.Plain = type { i8, double }
%struct.Incomplete = type opaque

; CHECK: @table = addrspace(1) global { i8, [2 x i128] } { i8 1, [2 x i128] [i128 302222231531620438900736, i128 0] }
; CHECK: @foreign = external addrspace(1) global <2 x i128>
; CHECK: @plain = addrspace(1) global %struct.Plain { i8 1, double 2.0
; CHECK: @unknown = external addrspace(1) global %struct.Incomplete
@table = addrspace(1) global %struct.Wide { i8 1, [2 x x86_fp80] [x86_fp80 0xK3FFF8000000000000000, x86_fp80 0xK00000000000000000000] }
@foreign = external addrspace(1) global <2 x fp128>
@plain = addrspace(1) global %struct.Plain { i8 1, double 2.0 }
@unknown = external addrspace(1) global %struct.Incomplete

; CHECK-NOT: @unused
declare fp128 @unused(fp128)

; CHECK: declare i128 @other(ptr byval({ i8, [2 x i128] }), i128, double nofpclass(nan))
declare nofpclass(nan) fp128 @other(ptr byval(%struct.Wide), fp128 nofpclass(nan), double nofpclass(nan))

; CHECK-LABEL: define i128 @moves(ptr %p, i1 %c) !dbg
; CHECK: %slot = alloca { i8, [2 x i128] }, align 16
; CHECK: %old = phi i128 [ 0, %entry ], [ %new, %loop ]
; CHECK: #dbg_value(i128 0,
; CHECK: %new = call i128 @other(ptr byval({ i8, [2 x i128] }) %slot, i128 %old, double nofpclass(nan) 1.0
; CHECK: %either = select i1 %c, i128 %old, i128 %new
define fp128 @moves(ptr %p, i1 %c) !dbg !3 {
entry:
  %slot = alloca %struct.Wide, align 16
  br label %loop
loop:
  %old = phi nnan fp128 [ 0xL00000000000000000000000000000000, %entry ], [ %new, %loop ]
    #dbg_value(fp128 0xL00000000000000000000000000000000, !4, !DIExpression(), !5)
  %new = call nnan nofpclass(nan) fp128 @other(ptr byval(%struct.Wide) %slot, fp128 nofpclass(nan) %old, double nofpclass(nan) 1.0), !dbg !5
  br i1 %c, label %loop, label %done
done:
  %either = select nnan i1 %c, fp128 %old, fp128 %new
  ret fp128 %either
}

; CHECK-LABEL: define i128 @bits(i128 %x)
; CHECK-NEXT: [[BITS:%.*]] = trunc i128 %x to i80
; CHECK-NEXT: %odd = or i80 [[BITS]], 1
; CHECK-NEXT: zext i80 %odd to i128
define x86_fp80 @bits(x86_fp80 %x) {
  %bits = bitcast x86_fp80 %x to i80
  %odd = or i80 %bits, 1
  %back = bitcast i80 %odd to x86_fp80
  ret x86_fp80 %back
}

; CHECK-LABEL: @narrow(
; CHECK-NEXT: select nnan i1 %c, double
define double @narrow(double %x, i1 %c) {
  %either = select nnan i1 %c, double %x, double 0.0
  ret double %either
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.cu", directory: "")
!3 = distinct !DISubprogram(name: "moves", type: !DISubroutineType(types: !{}), unit: !1, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "zero", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
