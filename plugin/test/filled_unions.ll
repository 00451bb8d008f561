; RUN: warpcc-filled-unions
target triple = "nvptx64-nvidia-cuda"

%struct.Gap = type { i8, i32 }
%union.Padded = type { %struct.Gap }
%union.Full = type { i64 }
%struct.Outer = type { i8, %union.Padded }

; CHECK-LABEL: define { { i8, i8, i16, i32 } } @give(ptr byval({ { i8, i8, i16, i32 } }) %in)
; CHECK-NEXT: %whole = load { { i8, i8, i16, i32 } }, ptr %in
define %union.Padded @give(ptr byval(%union.Padded) %in) {
  %whole = load %union.Padded, ptr %in
  ret %union.Padded %whole
}

; CHECK-LABEL: @take(
; CHECK-NEXT: %whole = call { { i8, i8, i16, i32 } } @give(ptr byval({ { i8, i8, i16, i32 } }) %p)
; CHECK: store { i8, i8, i16, i32 } %member
define void @take(ptr %p) {
  %whole = call %union.Padded @give(ptr byval(%union.Padded) %p)
  %member = extractvalue %union.Padded %whole, 0
  store %struct.Gap %member, ptr %p
  ret void
}

; A structure's own padding holds nothing.
; CHECK: declare { i8, { { i8, i8, i16, i32 } } } @nested()
; CHECK: declare %struct.Gap @plain(ptr byval(%union.Full))
declare %struct.Outer @nested()
declare %struct.Gap @plain(ptr byval(%union.Full))
