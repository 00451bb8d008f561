; For libraries.ll.
target triple = "nvptx64-nvidia-cuda"

define float @__nv_sinf(float %first) "target-cpu"="sm_50" "target-features"="+ptx60" {
  %cosine = call float @__nv_cosf(float %first)
  ret float %cosine
}

declare float @__nv_cosf(float)
