project('sample', 'cpp', 'cuda', default_options: ['cuda_std=c++17', 'warning_level=2', 'werror=true'])
message('cuda', meson.get_compiler('cuda').version())

separable = static_library('separable', '../sources/twice.cu', cuda_args: '-rdc=true')
whole = shared_library('whole', '../sources/fill.cu')
executable('sample', '../sources/main.cpp', '../sources/apply.cu',
  cuda_args: '-rdc=true', link_with: [separable, whole], dependencies: dependency('cuda', version: '>=12'))
