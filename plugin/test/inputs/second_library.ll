; For libraries.ll.
target triple = "nvptx64-nvidia-cuda"

define float @__nv_sinf(float %second) { ret float %second }
define float @__nv_cosf(float %second) { ret float %second }
define float @__nv_tanf(float %second) { ret float %second }
define i128 @sinl(i128 %second) { ret i128 %second }
define i128 @cosl(i128 %second) { ret i128 %second }
