// flags: -std=c++17 --extended-lambda -rdc=true -g -G
// Relocatable code gives private kernels a suffix, and debug information has the types' own names.
#include "../dialect/private_types_in_kernel_names.cu"
