; RUN: warpcc-launch-notes<note=largest block of k: 64;note=second>
; RUN(NONE): warpcc-launch-notes
target triple = "nvptx64-nvidia-cuda"

; CHECK: module asm "// own"
; CHECK-NEXT: module asm "// largest block of k: 64"
; CHECK-NEXT: module asm "// second"
; NONE: module asm "// own"
; NONE-NOT: module asm
module asm "// own"
