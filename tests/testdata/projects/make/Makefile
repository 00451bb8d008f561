CUDA_HOME ?= /usr/local/cuda
VPATH = $(SOURCES)

sample: main.o apply.o fill.o device.o libseparable.a
	$(CXX) $^ -L$(CUDA_HOME)/lib64 -lcudadevrt -lcudart_static -o $@

device.o: apply.o libseparable.a
	nvcc -dlink $^ -o $@

libseparable.a: twice.o
	nvcc -lib $^ -o $@

fill.o: fill.cu
	$(CUDA_HOME)/bin/nvcc -MMD -MP -dw $< -o $@

%.o: %.cu
	nvcc -MMD -MP -dc $< -o $@

CPPFLAGS = -I$(CUDA_HOME)/include

-include *.d
