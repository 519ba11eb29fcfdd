# An ordinary nvcc Makefile. To build it for the CPU, name the compiler:
#
#   make NVCC=cucc check
NVCC ?= nvcc
NVCCFLAGS = -O2 -arch=sm_80 -Xcompiler -Wall
OBJECTS = main.o integrate.o function.o

integrate: $(OBJECTS)
	$(NVCC) $(NVCCFLAGS) $^ -o $@

%.o: %.cu
	$(NVCC) $(NVCCFLAGS) -MMD -MP -dc $< -o $@

%.o: %.cpp
	$(NVCC) $(NVCCFLAGS) -MMD -MP -c $< -o $@

check: integrate
	./integrate

clean:
	$(RM) integrate $(OBJECTS) $(OBJECTS:.o=.d)

.PHONY: check clean
-include $(OBJECTS:.o=.d)
