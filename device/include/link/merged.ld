/* For -r. nvcc's objects list the kernels and variables that their host code uses, and nvlink removes
   all others. In a merged object those lists would leave out what warpcc's objects use. */
SECTIONS { /DISCARD/ : { *(.nvHR*) } } INSERT AFTER .text;
